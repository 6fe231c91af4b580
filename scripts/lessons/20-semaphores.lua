-- Semaphores: six cars, and a car park with three bays.
local stage = require("stage")

-- Each variant is given the number of bays. It returns a function that waits for room, and calls stay.
local variants = {}

function variants.counter(bays)
  local parked = atomic(0)
  return function(stay)
    while parked:get() >= bays do sleep(0.1) end
    parked:add(1)
    stay()
    parked:add(-1)
  end
end

function variants.semaphore(bays)
  local free = semaphore(bays)
  return function(stay)
    free:wait()
    stay()
    free:signal()
  end
end

function variants.one_permit() return variants.semaphore(1) end

local open_car_park = stage.choose({ "counter", "one_permit", "semaphore" }, variants)

lesson {
  title = "Semaphores",
  question = "Six cars come to a car park with three bays. A mutex would let one in at a time. How do you let in three, and no more?",
  predict = "Each driver waits until an atomic counter is below three, and then adds one. How many can be inside?",
  guesses = { "At most three", "At most four", "All six" },
  answer = 3,
  explanation = [[
    All six can read the counter before any adds to it, though in most runs only one or two slip in. A semaphore's wait does the
    test and the count in one step, and sleeps while there is no permit. With one permit it acts as a lock, which is safe but leaves
    two bays empty. Unlike a mutex it has no owner, so one thread may signal what another waits for.

    A semaphore says that a bay is free, but not which. Here the scene chooses one; in the exercise you do.]],
  broken = [[
    while parked:get() >= bays do
      sleep(0.1)
    end
    parked:add(1)
    stay()
    parked:add(-1)]],
  mended = [[
    -- free = semaphore(bays)
    free:wait()
    stay()
    free:signal()]],
  terms = {
    "semaphore: a count of permits. wait takes one, or sleeps until there is one; signal adds one. Also called P and V",
    "binary semaphore: one that never has more than one permit",
  },
  param = "code", exercise = "car-park", minutes = 15,
}

stage.open()

local BAYS, CARS = 3, 6
local cars = {}
local most = 0
local visits

function init()
  stage.prove(function()
    local visit, inside = open_car_park(2), atomic(0)
    stage.run("car", 3, function()
      visit(function()
        assert(inside:add(1) <= 2, "three cars are in two bays")
        inside:add(-1)
      end)
    end)
  end)

  -- A car's place is "road", "gate", "any bay" or a bay's number.
  for i = 1, CARS do cars[i] = { body = stage.actor({ -12, 7 - 2 * i }, stage.COLORS[i], 0.7), place = atomic("road") } end
  local visit = open_car_park(BAYS)
  visits = atomic(0)
  stage.start("car", CARS, function(me)
    local place = cars[me].place
    while true do
      sleep(0.7)
      place:set("gate")
      visit(function(bay)
        place:set(bay or "any bay")
        sleep(1.2)
        visits:add(1)
        place:set("road")
      end)
    end
  end)
end

-- Returns the first spot that no car has. Those beyond the bays are on the grass.
local function free_spot()
  for spot = 1, CARS do
    local taken = false
    for _, car in ipairs(cars) do taken = taken or car.spot == spot end
    if not taken then return spot end
  end
end

function update()
  local inside, in_bay = 0, {}
  for _, car in ipairs(cars) do
    car.seen = car.place:get()
    car.spot = tonumber(car.seen) or car.seen == "any bay" and car.spot or nil
  end
  for i, car in ipairs(cars) do
    car.spot = car.spot or car.seen == "any bay" and free_spot() or nil
    local spot, before = car.spot, in_bay[car.spot] or 0
    if spot then
      inside, in_bay[spot] = inside + 1, before + 1
      stage.glide(car.body, { (spot > BAYS and 10 or 5) + 1.5 * before, 3 - 3 * ((spot - 1) % BAYS) })
    else
      stage.glide(car.body, { car.seen == "gate" and -2 or -12, 7 - 2 * i })
    end
    car.body.color = spot and (spot > BAYS or before > 0) and stage.FAULT or stage.COLORS[i]
  end
  for bay = 1, BAYS do stage.box(5, 6 - 3 * bay, 4, 3) end
  draw.line({ 0, -6 }, { 0, 6 }, "white", 3)
  stage.say("on the road", { -12, 7 })
  stage.say("at the gate", { -2, 7 })
  stage.say(("%d inside"):format(inside), { 5, 7 }, inside > BAYS and stage.FAULT or nil)

  most = math.max(most, inside)
  if stats().time > 6 then return conclude() end
  outcome("most cars inside", most)
  outcome("visits in 6 seconds", visits:get())
end
