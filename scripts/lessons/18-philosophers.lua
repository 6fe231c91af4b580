-- The dining philosophers: five threads, five forks, and a meal that takes two.
local stage = require("stage")

-- Each variant is given the number of seats. It returns a function that calls eat while it holds two forks, which are mutexes.
local variants = {}

function variants.left_first()
  return function(seat, left, right, eat)
    left:lock()
    right:lock()
    eat()
    right:unlock()
    left:unlock()
  end
end

function variants.one_at_a_time()
  local dine, waiter = variants.left_first(), mutex()
  return function(seat, left, right, eat)
    waiter:lock()
    dine(seat, left, right, eat)
    waiter:unlock()
  end
end

local lay_table = stage.choose({ "left_first", "one_at_a_time" }, variants)

lesson {
  title = "The dining philosophers",
  question = "Five philosophers sit at a round table, with one fork between each two. To eat, one needs both forks. Do all get to eat?",
  predict = "They all get hungry together, and each picks up the left fork first. What happens?",
  guesses = { "Two eat at a time", "One eats at a time", "Nobody ever eats" },
  answer = 3,
  explanation = [[
    Each holds one fork and waits for a neighbour's: a circular wait. No two of them disagree on an order, so the circle is hard
    to see in the code. A deadlock needs four things at once: mutual exclusion, hold and wait, no preemption, and a circular wait.
    Take away any one, and it cannot happen.

    A waiter who lets one dine at a time does that, but leaves three forks idle. The exercise is to be safe and let two eat.]],
  broken = [[
    left:lock()
    right:lock()
    eat()
    right:unlock()
    left:unlock()]],
  mended = [[
    waiter:lock()
    left:lock()
    right:lock()
    eat()
    right:unlock()
    left:unlock()
    waiter:unlock()]],
  terms = {
    "circular wait: each thread in a circle holds a lock that the next one wants",
    "hold and wait: a thread keeps one lock while it waits for another",
    "no preemption: nobody can take a lock away from its holder",
    "livelock: threads keep running, and giving way to each other, but none gets anything done",
  },
  param = "code", exercise = "philosophers", minutes = 20,
}

stage.open()

local SEATS = 5
local diners, forks = {}, {}
local most = 0
local meals

local function round_the_table(seat, distance)
  local angle = 2 * math.pi * (seat - 1) / SEATS
  return { -distance * math.sin(angle), distance * math.cos(angle) - 0.4 }
end

-- A fork that takes time to pick up, and tells the scene who has it.
local function watched(fork, seat)
  local function pick_up()
    fork.holder:set(seat)
    sleep(0.2)
    return true
  end
  return {
    lock = function() fork.mutex:lock() pick_up() end,
    try_lock = function() return fork.mutex:try_lock() and pick_up() end,
    unlock = function() fork.holder:set(false) fork.mutex:unlock() end,
  }
end

function init()
  stage.prove(function()
    local dine, three = lay_table(3), { mutex("fork 1"), mutex("fork 2"), mutex("fork 3") }
    stage.run("philosopher", 3, function(seat) dine(seat, three[seat], three[seat % 3 + 1], function() end) end)
  end)

  for i = 1, SEATS do
    diners[i] = { body = stage.actor(round_the_table(i, 5.4), stage.COLORS[i], 0.9), doing = atomic("thinks") }
    forks[i] = { body = stage.actor(round_the_table(i - 0.5, 3), "silver", 0.3), mutex = mutex("fork " .. i), holder = atomic(false) }
  end
  local dine = lay_table(SEATS)
  meals = atomic(0)
  stage.start("philosopher", SEATS, function(seat)
    local doing, left, right = diners[seat].doing, watched(forks[seat], seat), watched(forks[seat % SEATS + 1], seat)
    while true do
      sleep(0.6)
      doing:set("hungry")
      dine(seat, left, right, function()
        doing:set("eats")
        sleep(0.6)
        meals:add(1)
        doing:set("thinks")
      end)
    end
  end)
end

function update()
  local now, eating = stats(), 0
  draw.circle({ 0, -0.4 }, 4.2, stage.INK)
  for i, diner in ipairs(diners) do
    local doing, holder = diner.doing:get(), forks[i].holder:get()
    eating, diner.body.glow = eating + (doing == "eats" and 1 or 0), doing == "eats"
    stage.say(doing, round_the_table(i, i == 1 and 7.2 or 8.2))
    local side = not holder and 0.5 or holder == i and 0.22 or 0.78
    stage.glide(forks[i].body, round_the_table(i - side, holder and 4.8 or 3))
    if holder then draw.line(diners[holder].body, forks[i].body, stage.COLORS[holder], 3) end
  end
  most = math.max(most, eating)
  if now.races.deadlocks > 0 then stage.say("deadlock", { 0, -0.4 }, stage.FAULT) end
  if now.time > 6 then return conclude() end
  outcome("meals in 6 seconds", meals:get())
  outcome("most that ate at once", most)
  outcome("deadlocks", now.races.deadlocks)
end
