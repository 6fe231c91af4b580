-- Arguments, messages and results are copies; objects, bodies and vectors cross as they are.
local Point = {}
Point.__index = Point
function Point:twice() return 2 * self.x end
scale = 3
function math.triple(x) return x * scale end
function string.twice(s) return s .. s end
param("gain", 5)
local first = spawn { data = { n = 1 } }
function init()
  local mine, box = setmetatable({ x = 1 }, Point), shared { v = vec3(1, 2, 3), body = first }
  mine.self = mine
  local t = thread({ name = "worker" }, function(p, nothing, given)
    p.x = tonumber(("1"):twice()) - 1
    assert(p.self == p and getmetatable(p) == Point and nothing == nil and given == box and box.body == first)
    return p:twice(), nil, math.triple(params.gain), box.v, p, first
  end, mine, nil, box)
  scale = 100
  local twice, nothing, tripled, v, copy, body = t:join()
  assert(twice == 20 and nothing == nil and tripled == 15 and v == vec3(1, 2, 3) and body == first)
  assert(mine.x == 1 and copy.x == 10 and t:join() == 20 and tostring(t) == "thread: worker" and tostring(box) == "shared: box")
  local c = channel()
  thread(function() c:send({ 1, { 2 } }) c:send(function(x) return x + scale end) c:close() end)
  assert(c:receive()[2][1] == 2 and c:receive()(1) == 101 and c:receive() == nil)
  quit()
end
---
-- Each way to change a copy is refused by name.
local count, list, deep = 0, { 3, 1 }, { inner = { n = 0 } }
local proxy = setmetatable({}, { __newindex = list })
local ball = spawn { data = { n = 0 } }
total = 0
function init()
  for name, change in pairs {
    count = function() count = 1 end, total = function() total = 1 end, unheard = function() unheard = 1 end,
    list = function() list[1] = 0 end, ["deep.inner"] = function() local alias = deep.inner alias.n = 1 end,
    ["list'"] = function() table.insert(list, 1) end, ["list';"] = function() table.sort(list) end,
    deep = function() rawset(deep, 1, 1) end, _G = function() _G.x = 1 end, params = function() params.x = 1 end,
    ["a metatable"] = function() proxy.x = 1 end, ["a body's data"] = function() ball.data.n = 1 end,
  } do
    local ok, message = thread(pcall, change):join()
    assert(not ok and message:find("copy of '" .. name, 1, true) and message:find("shared"), message or name)
  end
  assert(thread(function() local own = 0 local function add() own = own + 1 end add() return own end):join() == 1)
  quit()
end
---
function init()
  local s = shared { "a", "b", x = 1 }
  table.insert(s, "d")
  table.insert(s, 3, "c")
  assert(#s == 4 and table.concat(s, ",") == "a,b,c,d" and table.remove(s, 1) == "a" and table.remove(s) == "d")
  local seen = ""
  for i, v in ipairs(s) do seen = seen .. i .. v end
  for k, v in pairs(s) do seen = seen .. k .. v s[k] = nil end
  assert(seen == "1b2c1b2cx1" and next(s) == nil and #s == 0 and table.remove(s) == nil, seen)
  s.list = {} -- error: make it with shared { ... }
end
---
function init()
  local t = thread(function()
    error("boom") -- error: thread t: boom
  end)
  pcall(t.join, t)
end
---
function init()
  thread(function() sleep(0.1) local none none() end) -- error: thread 1: attempt to call local 'none'
end
---
function init() local m = mutex() m:lock() m:lock() end -- error: this thread already holds m
---
local gate = mutex("the gate")
function init()
  gate:lock()
  thread(function() gate:unlock() end):join() -- error: the gate is held by main
end
---
local c = condition(mutex())
c:wait() -- error: mutex is not locked
---
local c = channel()
thread(function() c:send(1) end) -- error: c is closed
function init() c:close() end
---
function init() sleep(1) end -- error: it works only in a thread
---
function init() thread(function() plot("x", 1) end):join() end -- error: plot cannot be used in a thread
---
local rod = link { spawn {}, { 0, 1, 0 } }
function init() thread(function() return rod.tension end):join() end -- error: a link cannot be used in a thread
---
local floor = wall { shape = "plane" }
function init() thread(function(given) given.vel = { 0, 1, 0 } end, floor):join() end -- error: a wall cannot be used in a thread
---
shared {}.floor = wall { shape = "plane" } -- error: but not a wall
---
local m = mutex()
local function inner() m:unlock() end -- error: thread 1.1: m is held by thread 1;
function init() thread(function() m:lock() thread(inner):join() end):join() end
---
local s = shared { pull = 1 }
spawn {}
force(function() s.pull = s.pull + 1 return vec3() end) -- error: a force function may only read shared objects
---
-- A hook that waits in vain gets the report, and may go on.
function init()
  local left, right, both = mutex(), mutex(), barrier(2)
  local function take(one, other) one:lock() both:wait() other:lock() end
  local a, b = thread(take, left, right), thread(take, right, left)
  local done = atomic(false)
  thread(function() while not done:get() do end end)
  local ok, report = pcall(a.join, a)
  done:set(true)
  assert(not ok and report:find("a waits to lock right, which b holds") and report:find("b waits to lock left, which a holds"), report)
  local never = event()
  ok, report = pcall(never.wait, never)
  assert(not ok and report:find("main waits on the event never") and stats().races.deadlocks > 0, report)
  thread(sleep, 1):join() -- error: the world's time stands still
end
---
-- Threads outlive their hook, and keep time with the world.
world { dt = 0.25 }
threads { schedule = "seeded" }
local ball, go, times = spawn {}, event(), shared {}
function init()
  thread(function()
    for _ = 1, 3 do sleep(0.5) table.insert(times, stats().time) end
    go:wait()
    ball:remove()
    spawn { tag = "new", pos = { 1, 2, 3 } }:push { 2, 0, 0 }
    for b in bodies("new") do b.radius = b.vel.x end
  end)
end
function update()
  if stats().frame == 8 then go:set() go:reset() end
  if stats().frame < 9 then return end
  assert(table.concat(times, " ") == "0.5 1 1.5" and not ball.alive and bodies("new")().radius == 2)
  quit()
end
---
-- A hook that spins does not keep a thread out of the world.
local ball = spawn {}
function init()
  thread(function() ball.mass = 2 end)
  while ball.mass == 1 do end
  assert(stats().races.data_races == 1)
  quit()
end
---
-- What orders two accesses is no race; without it the same two are one.
function init()
  local function races(make, give, take)
    local before, s, o = stats().races.data_races, shared {}, make()
    local t = thread(function() s.x = 1 give(o) end)
    take(o)
    local _ = s.x
    t:join()
    return stats().races.data_races - before
  end
  local function call(name, value) return function(o) return o[name](o, value) end end
  assert(races(event, call("set"), call("wait")) == 0)
  assert(races(semaphore, call("signal"), call("wait")) == 0)
  assert(races(channel, call("send", 1), call("receive")) == 0)
  assert(races(channel, call("receive"), call("send", 1)) == 0)
  assert(races(channel, call("close"), call("receive")) == 0)
  assert(races(function() return barrier(2) end, call("wait"), call("wait")) == 0)
  assert(races(atomic, call("set", 1), function(o) while not o:get() do end end) == 0)
  assert(races(function() local c = channel(1) c:send(0) return c end, call("receive"), call("send", 1)) == 0)
  assert(races(function() return channel(1) end, call("receive"), call("send", 1)) == 1)
  quit()
end
---
function init()
  for _, options in ipairs { {}, { threads = 3 }, { threads = 2, chunk = 3 }, { threads = 50, chunk = 100 } } do
    local seen = shared {}
    parallel_for(-1, 9, function(i) seen[i + 2] = (seen[i + 2] or 0) + 1 end, options)
    assert(table.concat(seen) == "11111111111" and seen[0] == nil)
  end
  parallel_for(1, 0, error)
  assert(stats().races.data_races == 0)
  quit()
end
---
function init()
  local never = event()
  while true do pcall(thread, never.wait, never) end -- error: thread limit
end
---
-- A script that assigns to a later name owns it.
assert(sleep == nil and event == nil and shared == nil and type(thread) == "function")
sleep = (sleep or 0) + 1
_G.shared = _G.shared or {}
local function _() event = 1 end
barrier = barrier(1)
barrier:wait()
---
local m = mutex()
local found = explore(function() m:lock() end)
assert(found.verdict == "error" and found.report:find("m was made outside explore"), found.report)
---
-- To list a table's keys races with adding one, even where the listing comes first. To add two does not.
function init()
  local s, gate = shared {}, shared {}
  parallel_for(1, 2, function(i) s[i] = i end, { threads = 2 })
  assert(stats().races.data_races == 0)
  local lister = thread(function() for _ in pairs(gate) do end s.listed = true end)
  repeat until s.listed
  local before = stats().races.data_races
  gate.x = 1
  lister:join()
  assert(stats().races.data_races == before + 1)
  quit()
end
---
-- Attributes and near work in a thread, and under explore.
attribute("charge", 2)
local ball, other = spawn {}, spawn { pos = { 3, 0, 0 }, charge = 5 }
local function work()
  local sum = 0
  for found, offset in ball:near(4) do sum = sum + found.charge * offset.x end
  other.charge = sum
  return other.charge + spawn { pos = { 0, 9, 0 } }.charge + spawn { pos = { 0, 19, 0 }, charge = 100 }.charge
end
function init()
  local found = explore(work)
  assert(found.verdict == "ok" and found.outcomes[1] == 117, found.report)
  assert(thread(work):join() == 117 and other.charge == 15)
  quit()
end
