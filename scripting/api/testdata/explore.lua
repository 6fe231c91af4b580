-- The report has the order with the fewest preemptions, and its schedule plays it again.
local function lost()
  local box = shared { count = 0 }
  local function add() box.count = box.count + 1 end
  local a, b = thread(add), thread(add)
  a:join()
  b:join()
  assert(box.count == 2, "an update was lost")
end
local found = explore(lost)
assert(found.verdict == "error" and found.report:find("thread main: an update was lost"), found.report)
assert(found.report:find("step +line +main +a +b\n") and found.report:find("explore.lua:4 +writes box.count = 1\n"), found.report)
assert(found.schedule == "sc-0x2-1-2x2-1-0x3", found.schedule)
local again = explore(lost, { schedule = found.schedule })
assert(again.report == found.report and again.states == 1)
explore(lost, { schedule = "sc-2" }) -- error: step 1 of the schedule cannot happen
---
explore(print, { schedule = "any" }) -- error: is not one that explore has given
---
local function verdict(fn, options) return explore(fn, options).verdict end
local function outcomes(fn, options) return table.concat(explore(fn, options).outcomes, " ") end

-- A counted loop is no spin loop, wherever its count is kept.
for _, count in ipairs {
  function(poll) for _ = 1, 3 do poll() end end,
  function(poll) local t = { n = 0 } while t.n < 3 do poll() t.n = t.n + 1 end end,
  function(poll) local function down(...) if ... then poll() return down(select(2, ...)) end end down(1, 1, 1) end,
  function(poll) for _ in ("aaa"):gmatch("a") do poll() end end,
  function(poll) string.gsub("aaa", "a", function() poll() end) end,
  function(poll) for _ in coroutine.wrap(function() for _ = 1, 3 do coroutine.yield(1) end end) do pcall(poll) end end,
  function(poll) repeat poll() until math.random() < 0.1 end,
  function() table.concat(shared { 1, 1, 1 }) end,
} do
  assert(outcomes(function() local a = atomic(0) count(function() a:get() end) return "ended" end) == "ended")
end
assert(verdict(function() local a = atomic(0) while pcall(a.get, a) do local _ = ("x" .. a:get()):len() end end) == "livelock")
assert(verdict(function() while true do end end) == "livelock")
assert(verdict(function() local a = atomic() for _ in ("a"):gmatch(".") do repeat until a:get() end end) == "livelock")

-- A spin is told even where every order can end.
local function waits(how) return explore(function() local up = atomic(false) thread(up.set, up, true) how(up) end) end
assert(waits(function(up) repeat until up:get() end).spin:find("main can go round a loop in which it gets up = false"))
assert(waits(function(up) for _ = 1, 3 do up:get() end end).spin == nil)
assert(verdict(function() local n = atomic(0) while true do n:add(1) end end, { steps = 5000 }) == "unfinished")

-- A loop that counts its rounds cannot be searched to its end. Random orders tell whether it ever gets out.
local function counts(goal, pause, steps)
  return explore(function()
    local up, rounds = atomic(false), 0
    local other = thread(function() for _ = 1, 30 do up:get() end up:set(goal) end)
    while not up:get() do
      rounds = rounds + 1
      for _ = 1, pause ^ rounds do end
    end
    other:join()
  end, { steps = steps })
end
local pausing = counts(true, 2, 600000)
assert(pausing.verdict == "unfinished" and pausing.stall == nil)
assert(counts(false, 1, 50000).stall:find("main goes round a loop"))

-- What a thread computes between its steps is paid from the budget.
assert(explore(function()
  local n = atomic(0)
  while true do
    n:add(1)
    for _ = 1, 20000 do end
  end
end, { steps = 20000 }).states < 100)

-- A failure that the graph does not get to is found by the random orders.
assert(verdict(function()
  local n = atomic(0)
  thread(function() assert(n:get() ~= 3) end)
  while true do n:add(1) end
end, { steps = 20000 }) == "error")

assert(outcomes(function()
  local list = shared {}
  parallel_for(1, 2, function(i) table.insert(list, i) end)
  return table.concat(list)
end) == "1 12 2 21")

assert(verdict(function()
  local gate, round = barrier(3), shared { 0, 0, 0 }
  parallel_for(1, 3, function(i)
    for r = 1, 2 do round[i] = r gate:wait() assert(round[i % 3 + 1] == r) gate:wait() end
  end, { threads = 3 })
end) == "ok")

-- To list a table's keys races with adding one, whichever comes first. To add two does not.
assert(explore(function()
  local s = shared {}
  thread(function() s.x = 1 end)
  for _ in pairs(s) do end
end).report:find("data race on the set of keys of s"))
assert(verdict(function() local s = shared {} parallel_for(1, 2, function(i) s[i] = i end) return next(s) end) == "ok")

-- An item of a list is called by its key.
assert(explore(function()
  local forks, diners = {}, {}
  for i = 1, 2 do forks[i] = mutex() end
  for i = 1, 2 do diners[#diners + 1] = thread(function() forks[i]:lock() forks[3 - i]:lock() end) end
end).report:find("diners[2] waits to lock forks[2], which diners[1] held", 1, true))
assert(explore(function() while true do thread(type, 1) end end).report:find("explore.lua:%d+: thread limit"))

-- Peterson's lock on plain fields fails with store buffers alone.
local function peterson()
  local s, inside = shared { false, false, turn = 1 }, atomic(0)
  parallel_for(1, 2, function(i)
    s[i] = true
    s.turn = 3 - i
    while s[3 - i] and s.turn ~= i do end
    assert(inside:add(1) == 1)
    inside:add(-1)
    s[i] = false
  end)
end
assert(verdict(peterson) == "race" and verdict(peterson, { memory = "tso" }) == "error")
---
-- Bodies race under explore too, and the world stays as it was.
local ball = spawn { mass = 2 }
function init()
  local found = explore(function()
    parallel_for(1, 2, function() ball.pos = ball.pos + vec3(1, 0, 0) end)
    ball:push { 20, 0, 0 }
    ball:remove()
    assert(not ball.alive)
    local new = spawn { pos = { 1, 2, 3 }, color = "red" }
    thread(function() new.mass = new.pos.y end):join()
    assert(new.id == 2 and new.mass == 2 and new.radius == 0.5 and new.color[1] == 1 and new.tag == nil and new.alive)
    return ball.pos.x + ball.vel.x
  end)
  assert(found.verdict == "race" and found.report:find("(body 1).pos", 1, true), found.report)
  assert(table.concat(found.outcomes, " ") == "11 12" and ball.alive and ball.pos == vec3() and stats().races.data_races == 0)
  assert(stats().bodies == 1)
  quit()
end
