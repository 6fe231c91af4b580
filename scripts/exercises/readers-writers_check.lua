-- Let many threads read at once, or one write.
local proof = require("proof")

exercise {
  starter = [[
-- read(work) and write(work) wait until it is safe, and then call work() once. Any number of threads may be reading at the same time.
-- While one writes, no other may read or write. Do not wait by going round a loop.
-- You have shared { ... }, mutex(), condition(mutex) and semaphore(n). Only its holder may unlock a mutex.
--
-- Check it with: rubble grade readers-writers FILE

return function()
  return {
    read = function(work) work() end,
    write = function(work) work() end,
  }
end
]],
}

local function new_guard(make) return proof.build(make, { "read", "write" }) end

-- Each word of a plan is a thread, which reads for an r and writes for a w.
local function program(make, plan)
  return function()
    local guard, inside, jobs = new_guard(make), atomic(0), {}
    for word in plan:gmatch("%S+") do
      jobs[#jobs + 1] = function()
        for letter in word:gmatch(".") do
          local weight, calls, others = letter == "w" and 100 or 1, 0, 0
          guard[letter == "w" and "write" or "read"](function()
            calls, others = calls + 1, inside:add(weight) - weight
            inside:add(-weight)
          end)
          assert(calls == 1, ("work was called %d times, and not once"):format(calls))
          assert(others < 100, letter == "w" and "two threads write at once" or "a thread reads while another writes")
          assert(others == 0 or letter == "r", "a thread writes while another reads")
        end
      end
    end
    proof.together(jobs, "t")
  end
end

local function plans(list)
  return function(make)
    for _, plan in ipairs(list) do proof.prove_without_spinning(program(make, plan)) end
  end
end

check { name = "one thread can read and write in turn", run = plans { "rrwwrwr" } }
check { name = "a writer keeps out other writers", points = 2, run = plans { "ww w", "w w w" } }
check { name = "readers and writers keep each other out", points = 3, run = plans { "rw wr", "r r w", "r w w" } }

check { name = "any number can read at once", points = 2, run = function(make)
  for _, count in ipairs { 2, 40 } do
    proof.never_hangs(function()
      local guard = new_guard(make)
      local function read(reader) -- each reads on until the next has finished
        guard.read(function()
          if reader < count then thread({ name = "t" .. reader }, read, reader + 1):join() end
        end)
      end
      guard.write(function() end)
      read(1)
    end, ("%d threads cannot read at the same time"):format(count))
  end
end }
