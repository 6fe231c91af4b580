-- Why a worker: a slow pass need not make a slow frame.

param("mode", "inline", { choices = { "inline", "async" }, help = "Who does the collision pass: the main loop, or a worker" })
param("count", 7000, { min = 100, max = 20000, step = 100, help = "More rocks make a longer pass" })

lesson {
  title = "Why a worker",
  question = "Testing every pair of these rocks takes longer than a frame. What changes when a worker thread does it?",
  predict = "Which gets shorter: the frame, the collision pass, or both?",
  guesses = { "The frame", "The collision pass", "Both" },
  answer = 1,
  explanation = [[
    Only the frame gets shorter. In inline mode the main loop does the pass itself, and can draw nothing meanwhile. In async
    mode it signals the worker and goes on. The pass takes as long as before, so some frames now go by with no test for hits.
    A worker hides work, but does not remove any.]],
  broken = [[
    while true do       -- the main loop
      collide()
      move()
      render()
    end]],
  mended = [[
    while true do       -- the main loop
      collisions:set()  -- wakes a worker
      movement:set()    -- and another
      render()
    end]],
  terms = {
    "thread: a sequence of steps that the OS runs beside others, in the same memory",
    "worker: a thread that lives on, and does a job whenever it is signalled",
  },
  code = "engine/sim/async.go: step",
  param = "mode", variants = { "inline", "async" }, minutes = 5,
}

threads { mode = params.mode, workers = 1 }
collisions { search = "all_pairs", rule = "classic" }

world { size = 160, boundary = "open" }
local planet = spawn { radius = 14, mass = 8000, fixed = true, attracts = true, color = "steelblue" }
field { count = params.count, shape = "ring", size = { 150, 6, 150 }, inner = 50, radius = { 0.3, 0.8 }, orbit = planet, color = "tan" }

on_reload = restart -- a saved change is measured afresh

local FRAMES, PROBE = 40, 4
local step_ms, before = 0, nil

-- On a busy machine a thread is at work for longer than it is on a core. Only a worker's times tell of that, so the last
-- inline frames are given to one, and the main loop waits for it.
local function watch_the_machine(now)
  local own = now.threads.collisions.threads[1]
  before = before or own
  if params.mode == "inline" and now.frame <= FRAMES then
    threads { mode = now.frame >= FRAMES - PROBE and now.frame < FRAMES and "lockstep" or "inline" }
  end
  if now.frame >= FRAMES and own and own.cpu_ms > 0 and own.cpu_ms - before.cpu_ms < 0.75 * (own.busy_ms - before.busy_ms) then
    caveat("The pass often lost its core, so these times are too long. Is the machine busy?")
  end
end

function update()
  local now = stats()
  local worker = now.threads.collisions
  step_ms = step_ms + now.step_ms
  watch_the_machine(now)
  if worker.passes == 0 then return end

  plot("step, ms", now.step_ms)
  outcome("main loop's time in a step", step_ms / now.frame, "ms")
  outcome("last collision pass", worker.pass_ms, "ms")
  outcome("frames with a collision pass", 100 * worker.passes / now.frame, "%")
  if now.frame >= FRAMES then conclude() end
end
