-- What the checks ask of explore. Each raises the first lines of the report, and prints the order of steps under them.
local proof = {}

---Fails the check with what explore has found.
---@param found table what explore returned
function proof.refute(found)
  assert(found.verdict ~= "unfinished", "there are too many orders to prove it right")
  local head, order = found.report:match("^(.-)\n\n(.*)")
  print(order or "")
  error((head or found.report):gsub("^error: %S*_check%.lua:%d+: thread [^:]*: ", ""):gsub("^error: ", ""), 0)
end

---Fails the check if explore has found a fault. A search that did not finish passes with a note, if its random orders ended.
---@param found table what explore returned
---@return table found
function proof.accept(found)
  if found.verdict == "unfinished" then
    assert(not found.stall, "probably a livelock: " .. (found.stall or ""))
    print("note: a long search found no fault, but there are too many orders to prove it right")
  elseif found.verdict ~= "ok" then
    proof.refute(found)
  end
  return found
end

---Fails the check if an order of the program goes wrong.
---@param program function
---@param options? table as for explore
---@return table found what explore returned
function proof.prove(program, options) return proof.accept(explore(program, options)) end

---Fails the check if a short search finds a fault. It is for a program that is too large to prove.
---@param program function
---@param allowed? string a verdict that is no fault here
---@param options? table as for explore
function proof.probe(program, allowed, options)
  local found = explore(program, options or { steps = 50000 })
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
  local lack = found.verdict == "unfinished" and "a long search did not find it: " or "is not: "
  for _, outcome in ipairs(wanted) do assert(is_found[outcome], "this must be possible, and " .. lack .. outcome) end
end

---Like prove, but also fails the check if a thread can wait by going round a loop.
---@param program function
---@return table found what explore returned
function proof.prove_without_spinning(program)
  local found = proof.prove(program)
  assert(not found.spin, "a thread must wait without spinning; " .. (found.spin or ""))
  return found
end

---Fails the check with a message if the program can hang. That is how a check finds that threads cannot do something together.
---@param program function
---@param message string
function proof.never_hangs(program, message)
  local found = explore(program)
  if found.verdict == "deadlock" or found.verdict == "livelock" then
    print(found.report)
    error(message, 0)
  end
  if found.verdict ~= "ok" then proof.refute(found) end
end

---Calls what a hand-in returns, and checks what that gives.
---@param make any what the hand-in returns
---@param names? string[] the functions that it must give in a table; without any, it must give one function
---@return any
function proof.build(make, names, ...)
  assert(type(make) == "function", "the file must return a function")
  local made = make(...)
  assert(names or type(made) == "function", "the file's function must return a function")
  for _, name in ipairs(names or {}) do
    assert(type(made) == "table" and type(made[name]) == "function", "the file's function must return a table with a function " .. name)
  end
  return made
end

---Runs one function on so many threads, each with its number, and returns the list of their first results.
---@param count integer
---@param name string the threads are this and a number
---@param job fun(number: integer): any
---@return any[]
function proof.team(count, name, job)
  local jobs = {}
  for i = 1, count do jobs[i] = job end
  return proof.together(jobs, name)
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
