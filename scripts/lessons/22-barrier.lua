-- A barrier: four runners, and gates that none may pass before all have come.
local stage = require("stage")

-- Each variant is given the number of threads. It returns a function that waits until all of them have called it.
local variants = {}

function variants.none()
  return function() end
end

function variants.count_once(count)
  local arrived, open = atomic(0), event()
  return function()
    if arrived:add(1) == count then open:set() end
    open:wait()
  end
end

function variants.built_in(count)
  local gate = barrier(count)
  return function() gate:wait() end
end

local new_barrier = stage.choose({ "count_once", "none", "built_in" }, variants)

lesson {
  title = "A barrier",
  question = "Four threads work in rounds, each at its own speed. None may begin a round before all have ended the last one.",
  predict = "Each counts itself in, and the last one to come sets an event. At how many of the three gates do they wait for each other?",
  guesses = { "At all three", "Only at the first", "At none" },
  answer = 2,
  explanation = [[
    The event stays set, so every later gate is open. Resetting it is harder than it looks: too early, and a slow thread has not
    woken yet and sleeps for ever; too late, and a quick one is through the next gate. A barrier that is used again must tell its
    rounds apart. The exercise is to build one.

    A barrier has a price: each round lasts as long as its slowest thread. Rubble's lockstep mode pays it in every frame.]],
  broken = [[
    for round = 1, 4 do
      work(round)
      if arrived:add(1) == count then
        open:set()
      end
      open:wait()
    end]],
  mended = [[
    -- gate = barrier(count)
    for round = 1, 4 do
      work(round)
      gate:wait()
    end]],
  terms = {
    "barrier: a point that no thread passes until all have reached it",
    "generation: the number of a barrier's round, by which a waiter knows that its own round has ended",
  },
  param = "code", exercise = "barrier", minutes = 20,
}

stage.open()

local RUNNERS, ROUNDS, START, LEG = 4, 4, -12, 6
local runners = {}
local early, finished

local function seconds(runner, round) return 0.4 + 0.3 * ((runner + round) % RUNNERS) end

function init()
  stage.prove(function()
    local wait, arrived = new_barrier(2), { atomic(0), atomic(0) }
    stage.run("runner", 2, function()
      for _, count in ipairs(arrived) do
        count:add(1)
        wait()
        assert(count:get() == 2, "it passed a gate before the other had come")
      end
    end)
  end)

  local wait, arrived = new_barrier(RUNNERS), {}
  for round = 1, ROUNDS do arrived[round] = atomic(0) end
  for i = 1, RUNNERS do
    runners[i] = { body = stage.actor({ START, 7.5 - 3 * i }, stage.COLORS[i]), round = atomic(0), early = atomic(false) }
  end
  early = atomic(0)
  stage.start("runner", RUNNERS, function(me)
    for round = 1, ROUNDS do
      runners[me].round:set(round)
      sleep(seconds(me, round))
      arrived[round]:add(1)
      if round == ROUNDS then return end
      wait()
      runners[me].early:set(arrived[round]:get() < RUNNERS)
      if runners[me].early:get() then early:add(1) end
    end
  end)
end

function update(dt)
  local home = 0
  for i, runner in ipairs(runners) do
    local round, body = runner.round:get(), runner.body
    local left = START + LEG * round - body.pos.x
    body.vel = { math.min(LEG / seconds(i, round), left / dt), 0 }
    body.color = runner.early:get() and stage.FAULT or stage.COLORS[i]
    home = home + (round == ROUNDS and left < 1e-6 and 1 or 0)
  end
  for gate = 1, ROUNDS do
    draw.line({ START + LEG * gate + 0.7, -6 }, { START + LEG * gate + 0.7, 6 }, gate < ROUNDS and "white" or stage.INK, 2)
    stage.say(gate < ROUNDS and "gate " .. gate or "finish", { START + LEG * gate + 0.7, 6.8 })
  end
  stage.say("A runner turns red if it passes a gate before all have come.", { 0, -7.2 })

  finished = finished or home == RUNNERS and math.floor(10 * stats().time + 0.5) / 10
  outcome("gates passed too early", early:get())
  if finished then outcome("all were home after", finished, "s") end
  if finished or stats().time > 8 then conclude() end
end
