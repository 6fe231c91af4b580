-- Readers and writers: four threads read the two ends of a beam, while one moves it.
local stage = require("stage")

-- Each variant returns read and write. Both wait until it is safe, and then call the function that they are given.
local variants = {}

local function holding(lock)
  return function(work)
    lock:lock()
    work()
    lock:unlock()
  end
end

function variants.writers_only()
  return { read = function(work) work() end, write = holding(mutex()) }
end

function variants.one_mutex()
  local lock = mutex()
  return { read = holding(lock), write = holding(lock) }
end

-- This serves four readers and one writer.
function variants.permits()
  local permits = semaphore(4)
  return {
    read = function(work)
      permits:wait()
      work()
      permits:signal()
    end,
    write = function(work)
      for _ = 1, 4 do permits:wait() end
      work()
      for _ = 1, 4 do permits:signal() end
    end,
  }
end

local new_guard = stage.choose({ "writers_only", "one_mutex", "permits" }, variants)

lesson {
  title = "Readers and writers",
  question = "A writer moves a level beam, first one end and then the other. Four readers measure both ends. Who needs a lock?",
  predict = "Readers change nothing, so here only the writer locks. Can a reader find the beam crooked?",
  guesses = { "No: the writer holds the lock all the while", "Yes: a lock keeps out only those who ask for it" },
  answer = 2,
  explanation = [[
    A reader that takes no lock can come between the writer's two writes. One mutex for all is safe, but then readers wait for each
    other, for no reason. What is wanted is many readers or one writer. Here each reader takes one of four permits, and the writer
    takes them all.

    That fails with a fifth reader, who must wait, and with two writers, who can each get half of the permits. The exercise is a
    lock for any number. Think about who starves if readers keep coming.]],
  broken = [[
    -- a reader
    measure()
    -- the writer
    lock:lock()
    move()
    lock:unlock()]],
  mended = [[
    -- a reader
    permits:wait()
    measure()
    permits:signal()
    -- the writer
    for _ = 1, 4 do permits:wait() end
    move()
    for _ = 1, 4 do permits:signal() end]],
  terms = {
    "readers-writer lock: a lock that many readers can hold together, or one writer alone",
    "invariant: what is true of the data whenever no thread is changing it. Here, that both ends are level",
    "starvation: a thread could go on, but others are chosen again and again",
  },
  param = "code", exercise = "readers-writers", minutes = 20,
}

stage.open()

local READERS = 4
local people, ends = {}, {}
local reads, crooked, writes
local most = 0

local function home(i) return i > READERS and { 12, 0 } or { -12, 7.5 - 3 * i } end

function init()
  stage.prove(function()
    local guard, beam = new_guard(), shared { left = 0, right = 0 }
    stage.start("reader", 2, function() guard.read(function() assert(beam.left == beam.right, "the beam is crooked") end) end)
    guard.write(function() beam.left = 1 beam.right = 1 end)
  end)

  for i = 1, READERS + 1 do people[i] = { body = stage.actor(home(i), stage.COLORS[i], 0.7), doing = atomic("rests") } end
  for i = 1, 2 do ends[i] = { body = stage.actor({ 4 * i - 6, -2 }, "silver", 0.4), height = atomic(-2) } end
  local guard = new_guard()
  reads, crooked, writes = atomic(0), atomic(0), atomic(0)
  stage.start("reader", READERS, function(me)
    local doing = people[me].doing
    while true do
      sleep(0.2 + 0.1 * me)
      doing:set("waits")
      guard.read(function()
        local level = ends[1].height:get() == ends[2].height:get()
        doing:set(level and "reads" or "finds it crooked")
        sleep(0.5)
        reads:add(1)
        if not level then crooked:add(1) end
        doing:set("rests")
      end)
    end
  end)
  thread({ name = "writer" }, function()
    local doing = people[READERS + 1].doing
    while true do
      sleep(1)
      doing:set("waits")
      guard.write(function()
        doing:set("writes")
        ends[1].height:set(-ends[1].height:get())
        sleep(0.5)
        ends[2].height:set(-ends[2].height:get())
        writes:add(1)
        doing:set("rests")
      end)
    end
  end)
end

function update()
  local reading = 0
  for i, person in ipairs(people) do
    local doing, place = person.doing:get(), home(i)
    local inside = doing ~= "rests" and doing ~= "waits"
    place[1] = place[1] * (inside and 0.42 or doing == "waits" and 0.7 or 1)
    stage.glide(person.body, place)
    stage.say(doing, person.body.pos - vec3(0, 1.3), doing == "finds it crooked" and stage.FAULT or nil)
    reading = reading + (inside and i <= READERS and 1 or 0)
  end
  for i, tip in ipairs(ends) do stage.glide(tip.body, { 4 * i - 6, tip.height:get() }) end
  draw.line(ends[1].body, ends[2].body, "silver", 5)
  stage.box(0, -0.3, 14.4, 13)
  stage.say("readers", { -12, 7 })
  stage.say("the writer", { 12, 7 })

  most = math.max(most, reading)
  if stats().time > 6 then return conclude() end
  outcome("reads in 6 seconds", reads:get())
  outcome("of those, crooked", crooked:get())
  outcome("most readers at once", most)
  outcome("writes", writes:get())
end
