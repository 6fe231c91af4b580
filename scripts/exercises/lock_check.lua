-- Build a lock from atomics.
local proof = require("proof")

exercise {
  forbid = { "mutex", "condition", "semaphore", "barrier", "channel", "event", "sleep", "thread", "parallel_for" },
  starter = [[
-- Build a lock from atomics. Between its lock() and its unlock(), a thread must be the only one there, however many try.
-- Use nothing that blocks: wait in a loop.
-- An atomic has get(), set(v), add(n), swap(v) and cas(old, new).
--
-- Check it with: rubble grade lock FILE

return function()
  local taken = atomic(false)
  return {
    lock = function()
      while taken:get() do end
      taken:set(true)
    end,
    unlock = function()
      taken:set(false)
    end,
  }
end
]],
}

local function new_lock(make) return proof.build(make, { "lock", "unlock" }) end

-- The outcome is the order in which the threads got in.
local function contest(make, count, rounds)
  return function()
    local lock, room, jobs = new_lock(make), shared { order = "" }, {}
    local inside = atomic(false)
    for i = 1, count do
      jobs[i] = function()
        for _ = 1, rounds do
          lock.lock()
          assert(not inside:swap(true), "two threads hold the lock at once")
          room.order = room.order .. i
          inside:set(false)
          lock.unlock()
        end
      end
    end
    proof.together(jobs, "t")
    return "the threads get in as " .. room.order
  end
end

-- The lock is never given back, so none of the others may get in.
local function siege(make, count)
  return function()
    local lock = new_lock(make)
    lock.lock()
    for i = 1, count do
      thread({ name = "t" .. i }, function()
        lock.lock()
        error("two threads hold the lock at once")
      end)
    end
  end
end

-- A loop that counts its rounds has no end of states, so it takes the whole budget.
local BUDGET = { steps = 600000 }

local function orders(list)
  local all = {}
  for order in list:gmatch("%S+") do all[#all + 1] = "the threads get in as " .. order end
  return all
end

check { name = "one thread can take it again and again", run = function(make) proof.prove(contest(make, 1, 20)) end }

check { name = "two threads exclude each other, and get in in any order", points = 3, run = function(make)
  proof.outcomes(proof.prove(contest(make, 2, 2), BUDGET), orders("1122 1212 1221 2112 2121 2211"))
end }

check { name = "so do three", points = 3, run = function(make)
  proof.outcomes(proof.prove(contest(make, 3, 1), BUDGET), orders("123 132 213 231 312 321"))
end }

check { name = "many threads find no fault", points = 2, run = function(make)
  proof.probe(contest(make, 3, 3))
  proof.probe(contest(make, 5, 2))
  proof.probe(siege(make, 20), "livelock")
  proof.probe(siege(make, 1), "livelock", BUDGET) -- one thread can try for longer, and must not give up
end }

check { name = "two locks do not get in each other's way", run = function(make)
  proof.prove(function()
    local first, second = new_lock(make), new_lock(make)
    first.lock()
    thread({ name = "other" }, function() second.lock() second.unlock() end):join()
    first.unlock()
  end)
end }
