-- A lock from atomics: two drivers share a crossing, and have no mutex.
local stage = require("stage")

-- Each variant returns a lock. Its functions are given the number of the thread, 1 or 2.
local variants = {}

function variants.look_then_take()
  local taken = atomic(false)
  return {
    lock = function()
      while taken:get() do end
      taken:set(true)
    end,
    unlock = function() taken:set(false) end,
  }
end

function variants.peterson()
  local wants, yields = { atomic(false), atomic(false) }, atomic(1)
  return {
    lock = function(me)
      wants[me]:set(true)
      yields:set(me)
      while wants[3 - me]:get() and yields:get() == me do end
    end,
    unlock = function(me) wants[me]:set(false) end,
  }
end

local new_lock = stage.choose({ "look_then_take", "peterson" }, variants)

lesson {
  title = "A lock from atomics",
  question = "Two drivers share a crossing. Each waits until a flag says that it is free, and then sets the flag. Is that a lock?",
  predict = "The flag is atomic, so no read or write of it can be torn. Can the cars crash?",
  guesses = { "No: an atomic flag is enough", "Yes: both can see it free before either sets it", "No, but both can wait for ever" },
  answer = 2,
  explanation = [[
    Looking and taking are two steps, and the other thread can look in between. Peterson's lock mends this with reads and writes
    alone: say first that you want to go, and then offer to yield. It serves just two threads, which must know their numbers.
    Its variables must be atomics: with plain ones it fails on real processors, as the lesson store-buffers shows.

    For any number of threads, processors have steps that read and write at once. An atomic's swap(new) returns what it
    replaced, and cas(old, new) stores only if it finds old. The exercise is to build a lock from one of them.]],
  broken = [[
    while taken:get() do end
    taken:set(true)
    cross()
    taken:set(false)]],
  mended = [[
    wants[me]:set(true)
    yields:set(me)
    while wants[other]:get()
      and yields:get() == me do end
    cross()
    wants[me]:set(false)]],
  terms = {
    "spin lock: a lock whose waiters go round a loop, and do not sleep",
    "test-and-set: one atomic step that sets a flag and tells what it was",
    "compare-and-swap: one atomic step that stores a new value only if the old one is still there",
  },
  param = "code", exercise = "lock", minutes = 20,
}

stage.open()

local ROUNDS, SPEED, PAUSE = 8, 14, 0.8
local ROADS = { vec3(1, 0), vec3(0, 1) }
local crashes = 0

function init()
  stage.prove(function()
    local lock, inside = new_lock(), atomic(false)
    stage.run("driver", 2, function(me)
      lock.lock(me)
      assert(not inside:swap(true), "both drivers hold the lock")
      inside:set(false)
      lock.unlock(me)
    end)
  end)

  -- A driver with the lock sets off behind those that have given it back. So two that hold it together meet in the middle.
  local lock, gone = new_lock(), atomic(0)
  stage.start("driver", 2, function(me)
    for round = 0, ROUNDS - 1 do
      sleep(PAUSE)
      lock.lock(me)
      local ahead = gone:get() - 2 * round
      spawn { pos = -(7 + 4 * ahead) * ROADS[me], vel = SPEED * ROADS[me], radius = 0.7, color = stage.COLORS[me] }
      gone:add(1)
      lock.unlock(me)
    end
  end)
end

function on_collision(a, b) crashes, a.color, b.color = crashes + 1, stage.FAULT, stage.FAULT end

function update()
  stage.box(0, 0, 80, 2.4)
  stage.box(0, 0, 2.4, 80)
  stage.box(0, 0, 2.4, 2.4, "white")
  stage.say("the critical section", { 5, 2.2 })
  stage.say(("%d crashes"):format(crashes), { -7, 5 }, crashes > 0 and stage.FAULT or nil)
  outcome("crashes in 8 rounds", crashes)
  if stats().time > (ROUNDS + 1) * PAUSE then conclude() end
end
