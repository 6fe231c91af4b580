-- The classic collision worker, in Lua: an event, a throttle and a stop flag.
local stage = require("stage")

-- Each variant is given the pass and the frames to skip. It returns frame, which the main loop calls, and stop.
-- None of them has a throttle yet.
local variants = {}

function variants.inline(pass)
  return { frame = pass, stop = function() end }
end

function variants.queue(pass)
  local signals = channel(1000)
  local worker = thread({ name = "worker" }, function()
    while signals:receive() do pass() end
  end)
  return {
    frame = function() signals:send(true) end,
    stop = function()
      signals:close()
      worker:join()
    end,
  }
end

function variants.event(pass)
  local wake, stop = event(), atomic(false)
  local worker = thread({ name = "worker" }, function()
    repeat
      wake:wait()
      pass()
      wake:reset()
    until stop:get()
  end)
  return {
    frame = function() wake:set() end,
    stop = function()
      stop:set(true)
      wake:set()
      worker:join()
    end,
  }
end

local start_worker = stage.choose({ "queue", "inline", "event" }, variants)
param("skip", 5, { min = 0, max = 30, step = 1, help = "Frames to leave out between two signals, for code that has a throttle" })

lesson {
  title = "The collision worker",
  question = [[
    The engine's collisions are off: these balls bounce only if a Lua thread does the pass, which lasts 3 frames. The main loop
    signals that worker in each of 120 frames, and then stops it.]],
  predict = "Here the signals go into a queue, so none is lost. How long does the stop take?",
  guesses = { "No time", "Up to 3 frames, for the pass under way", "About 240 frames" },
  answer = 3,
  explanation = [[
    Signals come three times as fast as passes end, so 80 are still queued. Yet a late pass is of no use: it can only test the
    balls where they are now. An event does not count its signals, so the worker is never behind, and a stop flag ends it
    after the pass under way.

    This worker still never rests, and does one more pass when it is stopped in its sleep. The exercise is the whole classic
    worker, with its throttle. You have met each part: see throttling and stop-flag.]],
  broken = [[
    -- the worker
    while signals:receive() do pass() end
    -- in each frame
    signals:send(true)
    -- to stop it
    signals:close()
    worker:join()]],
  mended = [[
    -- the worker
    repeat
      wake:wait()
      pass()
      wake:reset()
    until stop:get()
    -- in each frame
    wake:set()
    -- to stop it
    stop:set(true)
    wake:set()
    worker:join()]],
  terms = {
    "backlog: work that has been asked for and not yet done",
    "manual-reset event: a flag that threads can wait for, and that stays set until one resets it",
    "throttle: a counter that lets only every so many frames signal the worker",
  },
  param = "code", exercise = "collision-worker", minutes = 30,
}

stage.open(0)

local FRAMES, PASS_FRAMES, FRAME = 120, 3, 1 / 60
local RADIUS = 1.1
local passes, bounces, phase
local began = {} -- the frame in which each phase did

-- Equal balls that touch and approach exchange the parts of their velocities along the line between them.
local function collide(balls)
  local at = {}
  for i, ball in ipairs(balls) do at[i], ball.color = ball.pos, stage.COLORS[1] end
  for i, a in ipairs(balls) do
    for j = i + 1, #balls do
      local b, between = balls[j], at[j] - at[i]
      local normal = between:length() < 2 * RADIUS and between:normalize()
      local closing = normal and (a.vel - b.vel):dot(normal) or 0
      if closing > 0 then
        a.vel, b.vel = a.vel - closing * normal, b.vel + closing * normal
        a.color, b.color = "gold", "gold"
        bounces:add(1)
      end
    end
  end
end

function init()
  stage.prove(function()
    local worker = start_worker(function() end, 0)
    worker.frame()
    worker.frame()
    worker.stop()
  end)

  local balls = {}
  for i = 0, 14 do
    balls[i + 1] = stage.actor({ 5.5 * (i % 5 - 2), 4.2 * (math.floor(i / 5) - 1) }, stage.COLORS[1], RADIUS)
    balls[i + 1].vel = { 5 * math.cos(2.4 * i), 5 * math.sin(2.4 * i) }
  end
  passes, bounces, phase = atomic(0), atomic(0), atomic("running")
  local skip = params.skip
  thread({ name = "main loop" }, function()
    local worker = start_worker(function()
      collide(balls)
      sleep(PASS_FRAMES * FRAME)
      passes:add(1)
    end, skip)
    for _ = 1, FRAMES do
      local frame = stats().frame
      worker.frame()
      if stats().frame == frame then sleep(FRAME) end
    end
    phase:set("stopping")
    worker.stop()
    phase:set("stopped")
  end)
end

local CAPTIONS = {
  running = "The main loop runs",
  stopping = "The main loop waits for the worker to stop",
  stopped = "Stopped: now the balls pass through each other",
}

function update()
  local now, frame = phase:get(), stats().frame
  began[now] = began[now] or frame
  stage.box(0, 0, 30, 14)
  stage.say(("%s. %d passes, %d bounces"):format(CAPTIONS[now], passes:get(), bounces:get()), { 0, 7.8 })
  outcome("passes", passes:get())
  if now == "running" then return end

  began.stopping = began.stopping or frame
  outcome("120 frames lasted as long as", began.stopping, "frames")
  outcome("the stop took", (began.stopped or frame) - began.stopping, "frames")
  if now == "stopped" or frame > 10 * FRAMES then conclude() end
end
