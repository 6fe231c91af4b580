-- Split a sum among any number of threads that share nothing.
local proof = require("proof")

exercise {
  forbid = { "shared", "atomic", "mutex", "semaphore", "channel", "parallel_for" },
  starter = [[
-- Return weigh(1) + ... + weigh(count). weigh is slow, so call it once for each number, on `threads` threads at once. Their shares
-- may differ by one number at most. The count may be 0, and `threads` need not divide it.
-- The threads share nothing: you have thread(fn, ...) and t:join(), which returns what fn returned.
--
-- Check it with: rubble grade parallel-sum FILE

return function(count, weigh, threads)
  local total = 0
  for i = 1, count do total = total + weigh(i) end
  return total
end
]],
}

-- Each weight is a power of 3, so that the sum tells which were added, and how often. new_work makes what a weighing does besides.
local function program(sum, count, threads, new_work)
  assert(type(sum) == "function", "the file must return a function that sums")
  return function()
    local work, weighed = new_work and new_work(), {}
    for i = 1, count do weighed[i] = atomic(0) end
    local total = sum(count, function(i)
      assert(weighed[i], ("of %d numbers on %d threads, weigh is given %s"):format(count, threads, tostring(i))):add(1)
      if work then work() end
      return 3 ^ (i - 1)
    end, threads)
    for i = 1, count do
      assert(weighed[i]:get() == 1, ("of %d numbers on %d threads, %d is weighed %d times"):format(count, threads, i, weighed[i]:get()))
    end
    assert(total == (3 ^ count - 1) / 2, ("of %d numbers on %d threads, the sum is wrong"):format(count, threads))
  end
end

check { name = "it uses no more threads than it is given", run = function(sum)
  proof.prove(program(sum, 3, 2, function()
    local weighing = atomic(0)
    return function()
      assert(weighing:add(1) <= 2, "3 threads weigh at once, where 2 were asked for")
      weighing:add(-1)
    end
  end))
end }

check { name = "the sum is right where the threads divide the count", run = function(sum)
  for _, case in ipairs { { 4, 1 }, { 4, 2 }, { 6, 3 } } do proof.prove(program(sum, case[1], case[2])) end
end }

check { name = "and where they do not", points = 2, run = function(sum)
  for _, case in ipairs { { 0, 2 }, { 1, 3 }, { 5, 2 }, { 5, 3 }, { 7, 3 } } do proof.prove(program(sum, case[1], case[2])) end
end }

check { name = "all threads work at once, on equal shares", points = 2, run = function(sum)
  for _, case in ipairs { { 6, 2 }, { 6, 3 }, { 5, 3 }, { 4, 4 } } do
    local count, threads = case[1], case[2]
    proof.never_hangs(program(sum, count, threads, function()
      -- The weighings go in rounds of one for each thread. The last round has what is left over.
      local begun, rounds = atomic(0), {}
      for first = 1, count, threads do rounds[#rounds + 1] = barrier(math.min(threads, count - first + 1)) end
      return function() rounds[math.ceil(begun:add(1) / threads)]:wait() end
    end), ("of %d numbers, the %d threads do not weigh equal shares at the same time"):format(count, threads))
  end
end }
