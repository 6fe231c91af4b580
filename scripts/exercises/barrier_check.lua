-- Build a barrier that can be used again.
local proof = require("proof")

exercise {
  forbid = { "barrier" },
  starter = [[
-- Return a function that waits until `count` threads have called it, and then lets them all go on. The same threads call it round
-- after round. Use no barrier(), and do not wait by going round a loop.
-- You have shared { ... }, mutex(), condition(mutex), semaphore(n), event() and atomic(v).
--
-- Check it with: rubble grade barrier FILE

return function(count)
  local arrived, open = atomic(0), event()
  return function()
    if arrived:add(1) == count then open:set() end
    open:wait()
  end
end
]],
}

local function race(make, count, rounds)
  return function()
    local wait, arrived = proof.build(make, nil, count), {}
    for round = 1, rounds do arrived[round] = atomic(0) end
    proof.team(count, "t", function()
      for round = 1, rounds do
        arrived[round]:add(1)
        wait()
        assert(arrived[round]:get() == count, ("in round %d, it goes on before all %d have come"):format(round, count))
      end
    end)
  end
end

check { name = "one thread never waits", run = function(make) proof.prove(race(make, 1, 3)) end }

check { name = "none goes on before all have come", points = 2, run = function(make)
  for count = 2, 3 do proof.prove_without_spinning(race(make, count, 1)) end
end }

check { name = "it works round after round", points = 3, run = function(make)
  proof.prove_without_spinning(race(make, 2, 4))
  proof.probe(race(make, 3, 2))
  proof.probe(race(make, 5, 12))
end }
