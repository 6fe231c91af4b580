-- Runs experiments one after another, and prints a row of docs/validation.md for each result.
local trial = {}

local failed = {}

---Prints a row, and fails the run at its end if the measured value is too far from the expected one.
---@param what string
---@param measured number
---@param expected number
---@param tolerance number a share of the expected value or, where that is 0, an amount
function trial.row(what, measured, expected, tolerance)
  local difference = expected == 0 and measured or measured / expected - 1
  local close = math.abs(difference) <= tolerance -- false for NaN
  local shown = ("%.1g | %.1g"):format(math.abs(difference), tolerance)
  if tolerance >= 1e-3 then shown = ("%+.2f%% | %g%%"):format(100 * difference, 100 * tolerance) end
  print(("| %s | %.6g | %.6g | %s |"):format(what, measured, expected, shown))
  if not close then failed[#failed + 1] = what end
end

---Lets the world run for a whole number of steps, and returns the stats then.
---@param time number
---@return table
function trial.wait(time)
  for _ = 1, math.floor(time / world().dt + 0.5) do coroutine.yield() end
  return stats()
end

---Removes every body.
function trial.clear()
  for body in bodies() do body:remove() end
end

---Makes a function that can wait the whole of the scenario.
---@param experiments fun()
function trial.run(experiments)
  local resume = coroutine.wrap(function()
    experiments()
    assert(#failed == 0, "outside the tolerance: " .. table.concat(failed, "; "))
    quit()
  end)
  function update() resume() end
end

return trial
