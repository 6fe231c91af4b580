-- Store buffers: two threads raise a flag each, and look at the other's.
local stage = require("stage")

-- Each variant is given a fence. It returns enter, which says whether thread 1 or 2 may go in, and leave.
local variants = {}

function variants.no_fence()
  local flags = shared { false, false }
  return {
    enter = function(me)
      flags[me] = true
      return not flags[3 - me]
    end,
    leave = function(me) flags[me] = false end,
  }
end

function variants.fence(fence)
  local flags = shared { false, false }
  return {
    enter = function(me)
      flags[me] = true
      fence()
      return not flags[3 - me]
    end,
    leave = function(me) flags[me] = false end,
  }
end

variants.no_buffers = variants.no_fence -- the same code, on a machine that has none

local new_door = stage.choose({ "no_fence", "no_buffers", "fence" }, variants)

lesson {
  title = "Store buffers",
  question = "Each of two threads raises its own flag, and goes through a door only if the other's is down. The flags are plain variables.",
  predict = "Whichever looks second must see the other's flag. On an x86 processor, can both go in at once?",
  guesses = { "No: no order of the four steps allows it", "Yes: a write can take effect after a later read" },
  answer = 2,
  explanation = [[
    A core puts its writes in a store buffer and goes on. It sees them itself, but other cores see them only later. So both
    threads can read while both flags are still on their way. No interleaving of the lines gives that, as no_buffers shows. A fence
    waits until the buffer is empty.

    Mutexes and Rubble's atomics have a fence built in, so a program with no data race never sees any of this. ARM reorders more
    than x86, and so do compilers: in C and C++ such flags must be atomics.]],
  broken = [[
    flags[me] = true
    if not flags[other] then
      go_in()
    end]],
  mended = [[
    flags[me] = true
    fence()
    if not flags[other] then
      go_in()
    end]],
  terms = {
    "sequential consistency: every result is that of some interleaving of the threads' steps, each in the order written",
    "store buffer: a core's queue of writes that other cores cannot see yet. With one for each core, the model is called TSO",
    "fence: a step that waits until the thread's earlier writes can be seen by all. Also called a memory barrier",
  },
  param = "code", exercise = "fences", minutes = 20,
}

stage.open()

-- A real machine does this too seldom to watch. So explore finds all that can happen, and each ending is played in a lane:
-- in which frame each of the two sets off, if it does.
local ENDINGS = {
  { name = "neither goes in" },
  { name = "only one goes in", 20 },
  { name = "one after the other", 20, 70 },
  { name = "both at once", 20, 20 },
}
local ROUND, SPEED = 180, 9
local TURNS = { [0] = -1, [46] = 1, [92] = 0 } -- so many frames later a ball goes in, comes out, and stops
local possible, balls = {}, { {}, {}, {}, {} }

local function program(strict)
  return function()
    local drain, inside, went, met = atomic(0), atomic(0), atomic(0), atomic(false)
    local door = new_door(function() drain:get() end)
    stage.run("thread", 2, function(me)
      if not door.enter(me) then return end
      if inside:add(1) == 2 then met:set(true) end
      went:add(1)
      inside:add(-1)
      door.leave(me)
    end)
    assert(not (strict and met:get()), "both went in at once")
    return ENDINGS[met:get() and 4 or 1 + went:get()].name
  end
end

function init()
  local options = { memory = params.code == "no_buffers" and "sc" or "tso", steps = 200000 }
  local found = explore(program(false), options)
  for _, name in ipairs(found.outcomes) do possible[name] = true end
  for _, ending in ipairs(ENDINGS) do outcome(ending.name, possible[ending.name] and "can happen" or "never") end
  if possible["both at once"] then found = explore(program(true), options) end
  if found.verdict ~= "race" and found.verdict ~= "ok" then
    if params.code == "yours" or not possible["both at once"] then print(found.report) end
    if not possible["both at once"] then caveat(("The search ended with the verdict %q; see the console."):format(found.verdict)) end
  end
end

function on_collision(a, b) a.color, b.color = stage.FAULT, stage.FAULT end

function update()
  local frame = stats().frame % ROUND
  if frame == 0 then
    for body in bodies() do body:remove() end
  end
  for row, ending in ipairs(ENDINGS) do
    local y, shown = 8.5 - 3.4 * row, possible[ending.name]
    stage.box(4, y, 3, 2, shown and "white" or "#2c3548")
    stage.say(ending.name .. (shown and "" or ": never"), { -10, y }, not shown and "#5a657c" or row == 4 and stage.FAULT or nil)
    for me, side in ipairs(shown and { -1, 1 } or {}) do
      if frame == 0 then balls[row][me] = spawn { pos = { 4 + 7 * side, y }, radius = 0.7, color = stage.COLORS[me] } end
      local outwards = ending[me] and TURNS[frame - ending[me]]
      local ball = balls[row][me]
      if outwards then ball.vel = { side * SPEED * outwards, 0 } end
    end
  end
  if frame == ROUND - 1 then conclude() end
end
