-- Why a worker: a slow pass need not make a slow frame.

param("mode", "inline", { choices = { "inline", "async" }, help = "Who does the collision pass: the main loop, or a worker" })
param("count", 7000, { min = 100, max = 20000, step = 100, help = "More rocks make a longer pass" })

lesson {
  title = "Why a worker",
  question = "Testing every pair of these rocks takes longer than a frame. What changes when a worker thread does it?",
  predict = "Which gets shorter: the frame, the collision pass, or both?",
  explanation = [[
    Only the frame. Inline, the main loop does the pass and can draw nothing meanwhile. In async mode it sets an event and goes
    on. The pass takes as long as before, so frames now go by untested: a worker hides work, and removes none.]],
  code = "engine/sim/async.go: step",
  param = "mode", variants = { "inline", "async" }, minutes = 5,
}

threads { mode = params.mode, workers = 1 }
collisions { search = "all_pairs", rule = "classic" }

world { size = 160, boundary = "open" }
local planet = spawn { radius = 14, mass = 8000, fixed = true, attracts = true, color = "steelblue" }
field { count = params.count, shape = "ring", size = { 150, 6, 150 }, inner = 50, radius = { 0.3, 0.8 }, orbit = planet, color = "tan" }

on_reload = restart -- a saved change is measured afresh

local step_ms = 0

function update()
  local now = stats()
  local worker = now.threads.collisions
  step_ms = step_ms + now.step_ms
  if worker.passes == 0 then return end

  plot("step, ms", now.step_ms)
  outcome("main loop's time in a step", step_ms / now.frame, "ms")
  outcome("last collision pass", worker.pass_ms, "ms")
  outcome("frames with a collision pass", 100 * worker.passes / now.frame, "%")
  if now.frame >= 40 then conclude() end
end
