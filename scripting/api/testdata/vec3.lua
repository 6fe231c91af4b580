local v = vec3(1, 2, 2)
assert(v + { 1, 1, 1 } == vec3(2, 3, 3) and v - v == vec3() and -v == vec3(-1, -2, -2))
assert(2 * v == v * 2 and v * 2 == vec3(2, 4, 4) and v / 2 == vec3(0.5, 1, 1) and v * v == vec3(1, 4, 4))
assert(v:length() == 3 and v:dot { 1, 1, 0 } == 3 and vec3(1, 0, 0):cross(vec3(0, 1, 0)) == vec3(0, 0, 1))
assert(vec3(0, 5, 0):normalize() == vec3(0, 1, 0) and vec3():normalize() == vec3())
assert(select(3, v:unpack()) == 2 and vec3 { x = 1, y = 2, z = 2 } == v and v ~= spawn {})
assert(tostring(v) == "vec3(1, 2, 2)" and getmetatable(v) == "vec3")
---
vec3(1, 2, 3).x = 4 -- error: a vec3 cannot be changed
---
print(vec3(1, 2)) -- error: z is nil; it must be a number
---
print(vec3(1, 2, 3) + 1) -- error: cannot compute vec3(1, 2, 3) + 1
---
print(vec3(1, 2, 3):lenght()) -- error: did you mean "length"?
---
print(vec3(1, 2, 3).length()) -- error: call it with a colon
---
-- The vectors within a formula share their memory. None that a script can keep may do so.
local b, other = spawn { pos = { 1, 2, 3 } }, spawn { pos = { 5, 7, 9 } }
local two, kept = 2, {}
local function churn() return (other.pos * 9).x end
local function keep(...) kept[#kept + 1] = select(-1, ...) return churn() end
local keeper = setmetatable({}, { __add = keep, __index = keep, __newindex = keep })
local function twice() return b.pos * 2 end
local function tail() return vec3(2, 4, 6) end
function init()
  assert(other.pos - b.pos == vec3(4, 5, 6) and b.pos * 2 + other.pos * two == vec3(12, 18, 24))
  assert(-(b.pos * 2) / -two == b.pos and 6 / (b.pos * 1) == vec3(6, 3, 2) and (b.pos - { 1, 5, 7 }):length() == 5)
  assert((b.pos * 2):dot(other.pos * 1 * 1) == 92 and b.pos * churn() == vec3(45, 90, 135) and (b.pos or two) * 2 == tail())
  assert(b.pos * (keeper + b.pos * 2) == vec3(45, 90, 135) and b.pos * keeper[b.pos * 2] == vec3(45, 90, 135))
  keeper.vel = b.pos * 2
  local plain = { b.pos * 2, pos = b.pos * 2 }
  plain.vel, b.data, global = b.pos * 2, b.pos * 2, b.pos * 2
  plain.spin = b.pos * 2
  other.data = b.pos * 2
  local named = b.pos * 2
  b.vel = named
  local read = b.pos * 2
  b.spin = read * 1
  local captured
  pcall(function()
    local v = b.pos * 2
    captured = function() return v end
    v = v + nil
  end)
  local paused = coroutine.wrap(function() return b.pos * 2 * coroutine.yield() end)
  paused()
  churn()
  local all = {
    plain[1], plain.pos, plain.vel, plain.spin, b.data, other.data, global, named, read, b.vel, b.spin, captured(),
    paused(1), twice(), tail(), unpack(kept),
  }
  churn()
  for i = 1, 18 do assert(all[i] == vec3(2, 4, 6), i) end
  each(function(body) body.vel = body.pos * 2 churn() end)
  assert(b.vel == vec3(2, 4, 6) and other.vel == vec3(10, 14, 18))
  quit()
end
---
print((vec3(1, 2, 3) * 2) + 1) -- error: cannot compute vec3(2, 4, 6) + 1
