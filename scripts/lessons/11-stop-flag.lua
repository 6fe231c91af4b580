-- Stop flags and the lost wake-up: ending a thread takes four steps in the right order.
-- The collision worker is stopped again and again. Each stop adds a ball: blue if the join returned, red if it hung.

param("order", "check_before_reset", { choices = { "signal_first", "check_before_reset", "correct" }, help = "Which steps are swapped" })

lesson {
  title = "Stop flags and the lost wake-up",
  question = [[
    To stop a worker, set its flag and then its event. After a pass, it resets the event and then reads the flag. Does either
    order matter?]],
  predict = "Here both pairs of steps are swapped. Which swap, alone, can make the join hang?",
  guesses = { "Neither: the flag is set in the end", "Only the one in the stop", "Only the one in the worker", "Either" },
  answer = 4,
  explanation = [[
    Either swap can make the join hang. If the signal comes before the flag, a sleeping worker can wake, find no flag, and go back
    to sleep. If the worker reads the flag before it resets the event, a stop can come in between, and the reset wipes out its
    signal. Both ways the flag is set, but nobody will signal again, so the join waits for ever.]],
  broken = [[
    -- to stop the worker
    wake:set()
    stop:set(true)
    -- after a pass
    if stop:get() then return end
    wake:reset()]],
  mended = [[
    -- to stop the worker
    stop:set(true)
    wake:set()
    -- after a pass
    wake:reset()
    if stop:get() then return end]],
  terms = {
    "stop flag: an atomic that asks a thread to end itself",
    "lost wake-up: a signal comes while nobody is waiting for it, and the waiter sleeps for ever",
  },
  code = "engine/worker/faults.go: stopSignallingFirst",
  param = "order", variants = { "signal_first", "check_before_reset", "correct" }, minutes = 15,
}

threads { mode = "async", fault = params.order ~= "correct" and params.order }

world { boundary = "open" }
camera { position = { 0, 0, 16 }, target = { 0, 0, 0 } }
look { shape = "spheres" }

on_reload = restart -- a saved change is measured afresh

-- Only a worker that has not been stopped completes a pass. So after this the last one has been joined, and the new one sleeps.
local function run_until_asleep()
  local passes = stats().threads.collisions.passes
  repeat advance("collisions", "wait") until stats().threads.collisions.passes > passes
end

local function stop_asleep()
  release("collisions")
  threads { collisions = { priority = -1 - threads().collisions.priority } } -- a new setting stops the worker, and starts another
end

local function stop_before_reset()
  advance("collisions", "reset")
  replace("collisions")
  advance("collisions", "wait")
end

local trials = {
  { label = "hung joins of 6, stopped asleep", stop = stop_asleep, y = 1.5, hung = 0 },
  { label = "hung joins of 6, stopped before the reset", stop = stop_before_reset, y = -1.5, hung = 0 },
}
local STOPS, PAUSE = 6, 6
local frame, done = 0, 0
local before

function update()
  draw.text("stopped while asleep", { at = { 0, 3.2, 0 } })
  draw.text("stopped just before its reset", { at = { 0, -3.2, 0 } })
  draw.text("blue: the join returned    red: it hung", { at = "bottom" })
  if done == STOPS * #trials then return end
  local trial = trials[done % #trials + 1]
  frame = frame + 1
  hold("collisions")
  if frame % PAUSE == 1 then
    run_until_asleep()
    before = stats().races.deadlocks
    trial.stop()
  elseif frame % PAUSE == 0 then
    run_until_asleep()
    local hung = stats().races.deadlocks > before
    if hung then trial.hung = trial.hung + 1 end
    spawn { pos = { 2.5 * (math.floor(done / #trials) - (STOPS - 1) / 2), trial.y, 0 }, radius = 1, color = hung and "red" or "dodgerblue" }
    outcome(trial.label, trial.hung)
    done = done + 1
    if done == STOPS * #trials then conclude() end
  end
end
