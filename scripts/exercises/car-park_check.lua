-- Give each car a bay of its own, with semaphores alone.
local proof = require("proof")

exercise {
  forbid = { "mutex", "condition", "channel", "event", "barrier", "atomic", "sleep" },
  starter = [[
-- A car calls visit(stay). Wait until a bay is free, and call stay(bay) once, with a number from 1 to `bays` that no other car has.
-- The bay is free again when stay returns. No car may wait while a bay is free, and none by going round a loop.
-- You have semaphore(n), with wait() and signal(), and shared { ... }.
--
-- Check it with: rubble grade car-park FILE

return function(bays)
  return function(stay)
    stay(1)
  end
end
]],
}

-- Returns a function that makes one visit. It calls `parked`, if that is given, while the car is in its bay.
local function watched(make, bays)
  local visit, taken = proof.build(make, nil, bays), {}
  for bay = 1, bays do taken[bay] = atomic(false) end
  return function(parked)
    local stays, fault = 0, nil
    visit(function(bay)
      stays = stays + 1
      if not taken[bay or 0] then
        fault = "there is no bay " .. tostring(bay)
      elseif taken[bay]:swap(true) then
        fault = "two cars are in bay " .. bay
      else
        if parked then parked() end
        taken[bay]:set(false)
      end
    end)
    assert(not fault, fault)
    assert(stays == 1, ("stay was called %d times, and not once"):format(stays))
  end
end

local function rush(make, bays, cars, visits)
  return function()
    local visit = watched(make, bays)
    proof.team(cars, "car", function()
      for _ = 1, visits do visit() end
    end)
  end
end

check { name = "a bay is free again when its car has left", run = function(make) proof.prove(rush(make, 2, 1, 5)) end }

check { name = "no two cars share a bay", points = 3, run = function(make)
  proof.prove_without_spinning(rush(make, 1, 2, 2))
  proof.prove_without_spinning(rush(make, 2, 2, 2))
  proof.prove_without_spinning(rush(make, 2, 3, 1))
end }

check { name = "no car waits while a bay is free", points = 2, run = function(make)
  for _, bays in ipairs { 2, 7 } do
    proof.never_hangs(function()
      -- Each car stays until the next has gone. The last one comes twice, and must find the one bay that is free.
      local visit = watched(make, bays)
      local function arrive(car)
        visit(function()
          if car < bays then thread({ name = "car" .. car + 1 }, arrive, car + 1):join() end
        end)
        if car == bays then visit() end
      end
      arrive(1)
    end, ("of %d bays, one stays empty while a car waits"):format(bays))
  end
end }
