-- Throttling: fewer passes let fast bodies tunnel, and a slow pass loses signals.
-- The workers are stepped by hand, so that a pass lasts the same number of frames on any machine.

param("skip", 5, { min = 0, max = 12, step = 1, help = "Frames left out between two signals" })
param("slow", 7, { min = 1, max = 15, step = 1, help = "Frames that a pass lasts in every second volley" })

lesson {
  title = "Throttling, tunnelling and lost signals",
  question = "Pairs fly head on, the fastest at the top. Which pass through each other if the worker is signalled less often?",
  predict = "A slow pass lasts 7 frames. Does it run more often at skip = 5 or at skip = 6?",
  guesses = { "At skip = 5", "At skip = 6", "Equally often" },
  answer = 2,
  explanation = [[
    Two bodies pass through each other if they meet and cross between two passes, so the fastest pairs are missed first.

    The slow pass runs more often at skip = 6. The worker resets its event after each pass, which wipes out any signal that came
    during the pass. At skip = 5 that loses every second signal, so the pass runs every 12 frames. At skip = 6 it runs every 7.]],
  broken = [[
    skip = 5        -- a signal every 6 frames
    while true do   -- the worker
      wake:wait()
      pass()        -- lasts 7 frames
      wake:reset()
    end]],
  mended = [[
    skip = 6        -- a signal every 7 frames
    while true do   -- the worker
      wake:wait()
      pass()        -- lasts 7 frames
      wake:reset()
    end]],
  terms = {
    "event: a flag that threads can wait for. It stays set until it is reset, and does not count its signals",
    "throttle: a counter that lets only every so many frames signal the worker",
    "tunnelling: two bodies pass through each other between two tests",
  },
  code = "engine/worker/loop.go: loop",
  param = "skip", variants = { 0, 5, 6 }, exercise = "no-lost-signal", minutes = 15,
}

threads { mode = "async", collisions = { skip = params.skip } }
collisions { rule = "classic" }

world { boundary = "open" }
camera { position = { 0, 0, 70 }, target = { 0, 0, 0 } }
look { shape = "spheres" }

on_reload = restart -- a saved change is measured afresh

local LANES, VOLLEY = 24, 60
local lanes, frame = {}, 0
local began, gap, ends, start -- of passes, in frames; and the worker's counts at the start of the volley

local function fire(dt)
  for body in bodies() do body:remove() end
  for i = 1, LANES do
    local speed, y = 2 + i, 2.8 * (i - (LANES + 1) / 2)
    local x = 1 + speed * dt * (20.3 + i * 5 % 12) -- they meet in different frames
    lanes[i] = {
      left = spawn { pos = { -x, y, 0 }, vel = { speed, 0, 0 }, radius = 1, color = "skyblue" },
      right = spawn { pos = { x, y, 0 }, vel = { -speed, 0, 0 }, radius = 1, color = "white" },
    }
  end
end

local function mark_tunnelled()
  local count = 0
  for _, lane in ipairs(lanes) do
    if lane.left.pos.x > lane.right.pos.x then count, lane.left.color, lane.right.color = count + 1, "red", "red" end
  end
  return count
end

-- A signalled worker does its pass, and is then kept from its reset until the pass has lasted long enough.
local function run_collisions(worker, length)
  if not ends and worker.signals - worker.lost_signals > worker.passes then
    advance("collisions", "reset")
    gap, began, ends = began and frame - began, frame, frame + length - 1
  end
  if ends and frame >= ends then
    advance("collisions", "wait")
    ends = nil
  end
end

function update(dt)
  hold("collisions")
  advance("movement", "wait")
  local worker, slow = stats().threads.collisions, frame % (2 * VOLLEY) >= VOLLEY
  if frame % VOLLEY == 0 then
    fire(dt)
    start = worker
  end
  run_collisions(worker, slow and params.slow or 1)
  local tunnelled, kind = mark_tunnelled(), slow and "slow pass" or "quick pass"
  hud(("%s: %d of %d pairs have tunnelled"):format(kind, tunnelled, LANES))

  frame = frame + 1
  if frame % VOLLEY == 0 then
    outcome(kind .. ": frames between passes", gap)
    outcome(kind .. ": signals lost", worker.lost_signals - start.lost_signals)
    outcome(kind .. ": pairs tunnelled", tunnelled)
    if slow then conclude() end
  end
end
