-- What the checks ask of explore. Each raises the first lines of the report, and prints the order of steps under them.
local proof = {}

local UNFINISHED = "there are too many orders to prove it right; does a loop count its rounds, or draw random numbers?"

---Fails the check with what explore has found.
---@param found table what explore returned
function proof.refute(found)
  assert(found.verdict ~= "unfinished", UNFINISHED)
  local head, order = found.report:match("^(.-)\n\n(.*)")
  print(order or "")
  error((head or found.report):gsub("^error: %S*_check%.lua:%d+: thread [^:]*: ", ""):gsub("^error: ", ""), 0)
end

---Fails the check unless no order of the program goes wrong.
---@param program function
---@param options? table as for explore
---@return table found what explore returned
function proof.prove(program, options)
  local found = explore(program, options)
  if found.verdict ~= "ok" then proof.refute(found) end
  return found
end

---Fails the check if a short search finds a fault. It is for a program that is too large to prove.
---@param program function
---@param allowed? string a verdict that is no fault here
function proof.probe(program, allowed)
  local found = explore(program, { steps = 50000 })
  if found.verdict ~= "ok" and found.verdict ~= "unfinished" and found.verdict ~= allowed then proof.refute(found) end
end

---Fails the check unless the outcomes are just those wanted. To lack one is to allow too little.
---@param found table what explore returned
---@param wanted (string|number)[]
function proof.outcomes(found, wanted)
  local is_wanted, is_found = {}, {}
  for _, outcome in ipairs(wanted) do is_wanted[outcome] = true end
  for _, outcome in ipairs(found.outcomes) do
    assert(is_wanted[outcome], "this can happen, and must not: " .. tostring(outcome))
    is_found[outcome] = true
  end
  for _, outcome in ipairs(wanted) do assert(is_found[outcome], "this must be possible, and is not: " .. outcome) end
end

---Runs each function on a thread of its own, and returns the list of their first results.
---@param jobs function[]
---@param name string the threads are this and a number
---@return any[]
function proof.together(jobs, name)
  local started, results = {}, {}
  for i, job in ipairs(jobs) do started[i] = thread({ name = name .. i }, job, i) end
  for i, one in ipairs(started) do results[i] = one:join() end
  return results
end

return proof
