-- A race condition and its critical section: four clerks sell the seats of one row.
local stage = require("stage")

-- Each variant returns a function that sells the next seat, and calls serve with its number.
local variants = {}

function variants.no_lock()
  local office = shared { sold = 0 }
  return function(serve)
    local seat = office.sold + 1
    office.sold = seat
    serve(seat)
  end
end

function variants.lock_each()
  local office, lock = shared { sold = 0 }, mutex()
  return function(serve)
    lock:lock()
    local seat = office.sold + 1
    lock:unlock()
    lock:lock()
    office.sold = seat
    lock:unlock()
    serve(seat)
  end
end

function variants.lock_both()
  local office, lock = shared { sold = 0 }, mutex()
  return function(serve)
    lock:lock()
    local seat = office.sold + 1
    office.sold = seat
    lock:unlock()
    serve(seat)
  end
end

local open_office = stage.choose({ "lock_each", "no_lock", "lock_both" }, variants)

lesson {
  title = "A race condition and its critical section",
  question = "Four clerks sell twelve seats. Each reads how many are sold, adds one, and writes that back. Does every guest get a seat?",
  predict = "Here a mutex guards the read, and guards the write. Is anything wrong?",
  guesses = { "No", "There is a data race", "There is no data race, but a seat can be sold twice" },
  answer = 3,
  explanation = [[
    Two clerks can both read 4, one after the other, and then both write 5. Every access is locked, so there is no data race, and
    a race detector is silent. The race condition is still there. The critical section runs from the read to the write that
    depends on it, and the mutex must be held for all of it.]],
  broken = [[
    lock:lock()
    local seat = office.sold + 1
    lock:unlock()
    lock:lock()
    office.sold = seat
    lock:unlock()]],
  mended = [[
    lock:lock()
    local seat = office.sold + 1
    office.sold = seat
    lock:unlock()]],
  terms = {
    "race condition: whether the result is right depends on the order in which threads take their steps",
    "data race: two threads use one variable that is not atomic, at least one of them writes it, and nothing orders the two",
    "critical section: steps that go wrong if another thread's steps on the same data come between them",
    "mutual exclusion: at most one thread is in the critical section at a time. A mutex is a lock that gives it",
  },
  param = "code", exercise = "box-office", minutes = 20,
}

stage.open(40)
response { restitution = 0.2, wall_restitution = 0.2 }
camera { position = { 0, -4, 25 }, target = { 0, -4, 0 } } -- so that notices of races do not hide the seats

local SEATS, CLERKS = 12, 4
local guests = {} -- on each seat

local function seat_x(seat) return 2.2 * (seat - (SEATS + 1) / 2) end

function init()
  stage.prove(function()
    local sell, total = open_office(2), atomic(0)
    stage.run("clerk", 2, function() sell(function(seat) total:add(seat) end) end)
    assert(total:get() == 1 + 2, "the two guests did not get seats 1 and 2")
  end)

  local sell = open_office(SEATS)
  for seat = 1, SEATS do guests[seat] = atomic(0) end
  stage.start("clerk", CLERKS, function(clerk)
    for _ = 1, SEATS / CLERKS do
      sleep(0.7)
      sell(function(seat)
        local place = assert(guests[seat], "there is no such seat"):add(1)
        spawn { pos = { seat_x(seat), 1.5 * math.min(place, 4) }, radius = 0.7, color = place > 1 and stage.FAULT or stage.COLORS[1] }
      end)
    end
  end)
end

function update()
  local extra = 0
  for seat, count in ipairs(guests) do
    extra = extra + math.max(count:get() - 1, 0)
    stage.box(seat_x(seat), -6.2, 1.8, 1.6)
    stage.say(tostring(seat), { seat_x(seat), -7.8 })
  end
  stage.say("Each ball is a guest. A red one was sold a seat that was taken.", { 0, 4.5 })
  outcome("guests without a seat of their own", extra)
  outcome("data races found", stats().races.data_races)
  if stats().time > 3 then conclude() end
end
