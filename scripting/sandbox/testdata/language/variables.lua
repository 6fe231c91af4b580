-- luacheck: ignore
-- Assignments, closures and calls. lua5.1 runs this file too.
local function same(actual, wanted) if actual ~= wanted then error(tostring(actual) .. " is not " .. tostring(wanted), 2) end end
local function list(...) local t = {} for i = 1, select("#", ...) do t[i] = tostring((select(i, ...))) end return table.concat(t, " ") end

do -- multiple assignment, to every kind of place
  local a, b, c = 1, 2, 3
  a, b = b, a                 same(list(a, b), "2 1")
  a, b, c = b, c, a           same(list(a, b, c), "1 3 2")
  a, b = b, a + b             same(list(a, b), "3 4")
  a, b, c = b                 same(list(a, b, c), "4 nil nil")
  local t, i = { 10, 20 }, 1
  t[1], t[2] = t[2], t[1]     same(list(unpack(t)), "20 10")
  i, t[i] = 2, "x"            same(list(i, unpack(t)), "2 x 10")
  t[i], i = "y", 1            same(list(i, unpack(t)), "1 x y")
  local old = t
  t.k, t = 1, {}              same(old.k, 1)
  G1, G2 = 1, 2
  G1, a, G2 = G2, G1, a       same(list(G1, a, G2), "2 1 4")
  ;(function() a, b = b, a end)() same(list(a, b), "nil 1")
end

do -- a variable keeps its value until the whole right side is known
  local x, no = 5, function() return false end
  x = no() or x                                   same(x, 5)
  x = { x }                                       same(x[1], 5)
  local function last(p) p = math.max(1, p) return p end  same(last(7), 7)
  local f = 1
  local f = function() return f end               same(f(), 1)
end

do -- upvalues live on after a caught error
  local count = 0
  local function bump() count = count + 1 end
  pcall(error) bump() xpcall(function() local _ = nil + 1 end, bump) bump()
  local function fail() error("x") end
  coroutine.resume(coroutine.create(fail)) pcall(coroutine.wrap(fail)) bump()
  same(count, 4)
  local get, set
  pcall(function() local v = 1 get, set = function() return v end, function(n) v = n end error() end)
  local _ = { 7, 8, 9 }
  set(get() + 1) same(get(), 2)
end

do -- every way out of a loop closes its variables
  local kept = {}
  for i = 1, 3 do if i == 2 then local v = i * 10 kept[1] = function() return v end break end end
  local n = 0
  repeat local v = n n = n + 1 kept[#kept + 1] = function() return v end until v == 1
  while true do local v = "w" do kept[4] = function() return v end break end end
  local a, b, c, d, e, f = 0, 0, 0, 0, 0, 0
  same(list(kept[1](), kept[2](), kept[3](), kept[4]()), "20 0 1 w")
end

do -- varargs and constructors
  local function three() return 1, 2, 3 end
  same(list(three(), three()), "1 1 2 3") same(list((three())), "1")
  same(#{ three(), k = three() }, 1)
  same((function(...) return arg.n end)(1, nil), 2)
  same(list(select(-2, "a", "b", "c")), "b c")
  local fifty = { 1,2,3,4,5,6,7,8,9,0, 1,2,3,4,5,6,7,8,9,0, 1,2,3,4,5,6,7,8,9,0, 1,2,3,4,5,6,7,8,9,0, 1,2,3,4,5,6,7,8,9,0, three() }
  same(list(#fifty, fifty[1], fifty[53]), "53 1 3")
  local function down(n) if n == 0 then return "done" end return down(n - 1) end
  same(down(100000), "done")
  local function depth(n) if n == 0 then return 0 end return 1 + depth(n - 1) end
  same(depth(10000), 10000)
end

do -- error levels
  local function line(...) return tonumber(select(2, pcall(...)):match(":(%d+):")) end
  local function blame(level) error("x", level) end
  local function caller(level)
    blame(level)
  end
  same(line(caller, 2), line(caller, 1) + 2)
  same(select(2, pcall(caller, 0)), "x")
  same(select(2, pcall(error, "100%d")), "100%d")
  local thrown = {}
  same(select(2, pcall(error, thrown)), thrown)
  same(list(xpcall(function() return 1, 2 end, print)), "true 1 2")
  same(list(xpcall(function() error("a", 0) end, function(e) return e .. "b", 1 end)), "false ab")
end

do -- coroutines
  local co = coroutine.wrap(function(...) local a, b, c = coroutine.yield(...) return coroutine.yield(a, b, c) end)
  same(list(co(1, nil)), "1 nil") same(list(co(5)), "5 nil nil") same(list(co(6, 7)), "6 7")
  same(list(coroutine.resume(coroutine.create(function() end))), "true")
  local outer
  outer = coroutine.create(function()
    same(select(2, pcall(coroutine.running)), outer)
    same(pcall(coroutine.yield), false)
    return coroutine.wrap(function() return coroutine.status(outer), coroutine.resume(outer) end)()
  end)
  same(list(coroutine.resume(outer)), "true normal false cannot resume normal coroutine")
  same(list(coroutine.resume(outer)), "false cannot resume dead coroutine")
  same(coroutine.running(), nil)
  local kept
  local function runaway() return 1 + runaway() end
  same(coroutine.resume(coroutine.create(function() local v = 3 kept = function() return v end runaway() end)), false)
  same(kept(), 3)
end
