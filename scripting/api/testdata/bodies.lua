local b = spawn { pos = { 1, 2, 3 }, radius = 2, color = "#ff0033", tag = "t", data = { hp = 3 } }
assert(b.pos == vec3(1, 2, 3) and b.radius == 2 and b.mass == 1 and b.alive and b.id == 1 and b.material == nil)
assert(b.color[1] == 1 and b.color[3] == 0.2 and b.data.hp == 3 and tostring(b) == "body 1")
function init()
  assert(bodies()() == b and raycast({ 1, 2, 10 }, { 0, 0, -5 }) == b and bodies_near(b.pos, 1)[1] == b)
  assert(select(2, raycast({ 1, 2, 10 }, { 0, 0, -1 })) == 5 and raycast({ 9, 9, 9 }, { 1, 0, 0 }) == nil)
  b.mass, b.vel, b.tag, b.color = 2, { 1, 0, 0 }, nil, { r = 0, g = 1, b = 0 }
  b:push { 4, 0, 0 }
  assert(b.vel == vec3(3, 0, 0) and b.tag == nil and b.color[2] == 1)
  b.color = "Orange"
  assert(b.color[1] == 1 and b.color[3] == 0)
  b:remove()
  b:remove()
  local other = spawn {}
  assert(not b.alive and b.vel.x == 3 and b.data.hp == 3 and other ~= b and other.id == 2 and stats().bodies == 1)
  quit()
end
---
field { count = 10, tag = "a" }
field { count = 5, tag = "b" }
function init()
  local seen, last = 0, 0
  for b in bodies("a") do
    assert(b.id > last)
    seen, last = seen + 1, b.id
    b:remove()
    spawn { tag = "a" }
  end
  assert(seen == 10 and stats().bodies == 15)
  quit()
end
---
world { size = 4, boundary = "wrap" }
local b = spawn { vel = { 6, 0, 0 } }
function update()
  if stats().frame < 90 then return end
  assert(math.abs(b.unwrapped.x - 9) < 1e-9 and math.abs(b.pos.x - 1) < 1e-9)
  b:remove()
  assert(math.abs(b.unwrapped.x - 9) < 1e-9)
  quit()
end
---
local b = spawn {}
b.mass = 2 -- error: cannot be changed at the top level
---
spawn({}):remove() -- error: cannot be changed at the top level
---
local sun, planet = spawn {}, spawn { tag = "planet" }
local all = bodies()
assert(all() == sun and all() == planet and all() == nil)
field { count = 3, tag = "dust" }
assert(bodies("planet")() == planet)
for _ in bodies() do print() end -- error: move this loop into init()
---
bodies_near({ 0, 0, 0 }, 1) -- error: works only in hooks
---
for _ in bodies do print() end -- error: it must be called
---
local b = spawn {}
function init()
  b:remove()
  b.mass = 2 -- error: body 1 was removed
end
---
local b = spawn {}
function init()
  b.radius = -1 -- error: radius is -1; it must be a number from
end
---
local b = spawn {}
function init()
  b.id = 4 -- error: id can only be read
end
---
local b = spawn {}
function init()
  b.health = 4 -- error: keep values of your own in its data
end
---
print(spawn({}).raduis) -- error: did you mean "radius"?
---
local b = spawn {}
function init()
  b.remove() -- error: call it with a colon
end
---
spawn { color = "ornage" } -- error: did you mean "orange"?
---
spawn { color = { 255, 0, 0 } } -- error: {r, g, b} from 0 to 1
---
spawn { tag = ("x"):rep(201) } -- error: a string of at most 200 bytes
---
spawn { color = "#fff" } -- error: "#rrggbb"
---
function init()
  while true do pcall(spawn, {}) end -- error: the limit is 5000
end
---
function init()
  raycast({ 0, 0, 0 }, { 0, 0, 0 }) -- error: dir is the zero vector
end
