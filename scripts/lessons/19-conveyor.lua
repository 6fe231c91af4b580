-- The bounded buffer: a conveyor between two producers and two consumers.
local stage = require("stage")

-- Each variant is given the length of the belt, and returns put and take. The first two use just one place of it.
local variants = {}

local function one_place(wait_until)
  local belt, lock = shared {}, mutex()
  local changed = condition(lock)
  return {
    put = function(parcel)
      lock:lock()
      wait_until(changed, function() return not belt.parcel end)
      belt.parcel = parcel
      changed:broadcast()
      lock:unlock()
    end,
    take = function()
      lock:lock()
      wait_until(changed, function() return belt.parcel end)
      local parcel = belt.parcel
      belt.parcel = nil
      changed:broadcast()
      lock:unlock()
      return parcel
    end,
  }
end

function variants.with_if()
  return one_place(function(changed, ready) if not ready() then changed:wait() end end)
end

function variants.with_while()
  return one_place(function(changed, ready) while not ready() do changed:wait() end end)
end

function variants.channel(capacity)
  local belt = channel(capacity)
  return { put = function(parcel) belt:send(parcel) end, take = function() return belt:receive() end }
end

local new_belt = stage.choose({ "with_if", "with_while", "channel" }, variants)

lesson {
  title = "The bounded buffer",
  question = "Two producers put parcels on a belt, and two consumers take them off. Each must sleep while the belt is full, or empty.",
  predict = "A consumer that finds no parcel waits on a condition, and a producer wakes it. Is there a parcel when it goes on?",
  guesses = { "Always: that is why it was woken", "Not always: another consumer may have been quicker" },
  answer = 2,
  explanation = [[
    wait gives the mutex up, and must get it back before it returns. In between, another thread can take the parcel. A signal
    says only that something has changed, so look again: wait in a while loop, never under an if. Producers with an if put one
    parcel on top of another, and the first is lost. In C, C++ and Java a wait may even end with no signal: a spurious wake-up.

    With one place, the two sides keep each other waiting. A longer belt, here a channel, lets one side run ahead for a while.
    The exercise is to build that from a mutex and conditions.]],
  broken = [[
    lock:lock()
    if not belt.parcel then
      changed:wait()
    end
    local parcel = belt.parcel
    belt.parcel = nil
    changed:broadcast()
    lock:unlock()]],
  mended = [[
    lock:lock()
    while not belt.parcel do
      changed:wait()
    end
    local parcel = belt.parcel
    belt.parcel = nil
    changed:broadcast()
    lock:unlock()]],
  terms = {
    "bounded buffer: a queue of fixed size between threads that produce and threads that consume",
    "condition variable: a place to sleep, with the mutex given up, until another thread signals a change",
    "monitor: shared data, its mutex and its conditions, used only through a few functions",
  },
  param = "code", exercise = "bounded-buffer", minutes = 25,
}

stage.open()

local PLACES, PARCELS = 4, 12
local parcels, belt_order = {}, {}
local empty_handed

function init()
  stage.prove(function()
    local belt = new_belt(1)
    local consumers = stage.start("consumer", 2, function() assert(belt.take(), "take returned no parcel") end)
    belt.put(1)
    belt.put(2)
    for _, consumer in ipairs(consumers) do consumer:join() end
  end)

  -- A parcel's place is "stock", "waiting", "belt", or the number of the consumer that has it.
  for i = 1, PARCELS do
    parcels[i] = { body = stage.actor({ -10.5, i % 2 == 1 and 4 or -4 }, stage.COLORS[2 - i % 2], 0.5), place = atomic("stock") }
  end
  local belt = new_belt(PLACES)
  empty_handed = atomic(0)
  -- The producers begin quickly and end slowly, so the belt fills and then runs empty.
  stage.start("producer", 2, function(me)
    for i = me, PARCELS, 2 do
      sleep(i <= 8 and 0.3 or 2)
      parcels[i].place:set("waiting")
      belt.put(i)
      parcels[i].place:cas("waiting", "belt")
    end
  end)
  stage.start("consumer", 2, function(me)
    for _ = 1, PARCELS / 2 do
      sleep(0.9)
      local parcel = parcels[belt.take() or 0]
      if parcel then parcel.place:set(me) else empty_handed:add(1) end
    end
  end)
end

local function move_parcels()
  local piles, riding = { 0, 0 }, 0
  for i, parcel in ipairs(parcels) do
    local place, y = parcel.place:get(), i % 2 == 1 and 4 or -4
    if piles[place] then
      stage.glide(parcel.body, { 8 + 1.1 * (piles[place] % 6), (12 - 8 * place) - 1.1 * math.floor(piles[place] / 6) })
      piles[place] = piles[place] + 1
    elseif place ~= "belt" then
      stage.glide(parcel.body, place == "waiting" and { -7, y / 4 } or { -7.5 - 1.1 * math.ceil(i / 2), y })
    elseif not parcel.loaded then
      parcel.loaded, belt_order[#belt_order + 1] = true, parcel
    end
  end
  for _, parcel in ipairs(belt_order) do
    if parcel.place:get() == "belt" then
      stage.glide(parcel.body, { 3.6 - 2.4 * (riding % PLACES), 1.9 * math.floor(riding / PLACES) })
      riding = riding + 1
    end
  end
  return piles[1] + piles[2], riding
end

function update()
  local delivered, riding = move_parcels()
  for place = 0, PLACES - 1 do stage.box(3.6 - 2.4 * place, 0, 2.4, 1.8) end
  draw.arrow({ -4.8, -1.8 }, { 9.6, 0 }, stage.INK)
  for i = 1, 2 do
    stage.say("producer " .. i, { -11, 13.5 - 8 * i })
    stage.say("consumer " .. i, { 11, 13.5 - 8 * i })
  end
  outcome("parcels delivered, of 12", delivered)
  outcome("takes that got nothing", empty_handed:get())
  if stats().time < 9 then return end

  for _, parcel in ipairs(belt_order) do
    if parcel.place:get() == "belt" then parcel.body.color = stage.FAULT end
  end
  if riding > 0 then stage.say(("%d put on the belt, and never taken"):format(riding), { 0, -3 }, stage.FAULT) end
  conclude()
end
