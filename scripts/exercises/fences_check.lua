-- Make Peterson's lock work with store buffers, by one fence.
local proof = require("proof")

exercise {
  forbid = { "atomic", "mutex", "condition", "semaphore", "barrier", "channel", "event", "sleep", "thread", "parallel_for" },
  starter = [[
-- This is Peterson's lock on plain variables, for threads 1 and 2. It is right if writes take effect at once, but here each thread
-- has a store buffer. enter(me) must wait until the other thread is outside, and then return true.
-- Mend it. fence() waits until the thread's buffer is empty. That is slow, so a thread that meets no other may call it only once
-- between the start of enter and the end of leave.
--
-- Check it with: rubble grade fences FILE

return function(fence)
  local wants, door = shared { false, false }, shared { yields = 1 }
  return {
    enter = function(me)
      wants[me] = true
      door.yields = me
      while wants[3 - me] and door.yields == me do end
      return true
    end,
    leave = function(me)
      wants[me] = false
    end,
  }
end
]],
}

-- Threads 1 and 2 enter so many times each. The outcome is the order in which they got in.
local function program(make, first, second)
  return function()
    local fences, inside, order = atomic(0), atomic(false), atomic("")
    local counts = first == 0 or second == 0 -- a loop that waits would count for ever
    local door = proof.build(make, { "enter", "leave" }, function() fences:add(counts and 1 or 0) end)
    proof.team(2, "t", function(me)
      for _ = 1, me == 1 and first or second do
        assert(door.enter(me) == true, "enter must wait for its turn, and then return true")
        assert(not inside:swap(true), "both threads are inside at once")
        order:set(order:get() .. me)
        inside:set(false)
        door.leave(me)
      end
    end)
    assert(fences:get() <= first + second, "a thread that is alone calls fence more than once in a visit")
    return "the threads get in as " .. order:get()
  end
end

-- The lock's own variables race on purpose.
local function prove(make, first, second, orders)
  local found, wanted = explore(program(make, first, second), { memory = "tso" }), {}
  if found.verdict ~= "ok" and found.verdict ~= "race" then proof.refute(found) end
  for order in orders:gmatch("%S+") do wanted[#wanted + 1] = "the threads get in as " .. order end
  proof.outcomes(found, wanted)
end

check { name = "a thread alone gets in again and again, with one fence each time", run = function(make)
  prove(make, 3, 0, "111")
  prove(make, 0, 3, "222")
end }

check { name = "two threads are never inside at once", points = 3, run = function(make) prove(make, 1, 1, "12 21") end }

check { name = "nor when they come back", points = 2, run = function(make)
  prove(make, 2, 2, "1122 1212 1221 2112 2121 2211")
end }
