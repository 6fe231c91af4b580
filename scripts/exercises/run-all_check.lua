-- Run any number of jobs at once, and collect their results.
local proof = require("proof")

exercise {
  forbid = { "parallel_for" },
  starter = [[
-- Run all the jobs at the same time, and return a list of their results in the order of the jobs. There may be any number.
-- thread(fn) starts a thread, and t:join() waits for it and returns what fn returned.
--
-- Check it with: rubble grade run-all FILE

return function(jobs)
  local results = {}
  for i, job in ipairs(jobs) do
    results[i] = job()
  end
  return results
end
]],
}

-- Job i calls work(i) and returns 10 * i.
local function program(run_all, count, new_work)
  assert(type(run_all) == "function", "the file must return a function that takes a list of jobs")
  return function()
    local jobs, ended, work = {}, {}, new_work and new_work()
    for i = 1, count do
      ended[i] = atomic(0)
      jobs[i] = function()
        if work then work(i) end
        ended[i]:add(1)
        return 10 * i
      end
    end
    local results = run_all(jobs)
    for i = 1, count do
      local times = ended[i]:get()
      assert(times == 1, ("when the function returned, job %d had ended %d times"):format(i, times))
      assert(results and results[i] == 10 * i, ("result %d of %d is not that of job %d"):format(i, count, i))
    end
    assert(results and #results == count, ("the list must hold just %d results"):format(count))
  end
end

check { name = "each job runs once, and its result is in its place", points = 2, run = function(run_all)
  for count = 0, 3 do proof.prove(program(run_all, count)) end
  proof.probe(program(run_all, 9))
end }

check { name = "all jobs are under way at once", points = 2, run = function(run_all)
  for _, count in ipairs { 2, 4 } do
    proof.never_hangs(program(run_all, count, function()
      local all = barrier(count)
      return function() all:wait() end
    end), ("of %d jobs, some do not start until others have ended"):format(count))
  end
end }
