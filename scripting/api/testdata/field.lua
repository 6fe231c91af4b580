-- A field keeps clear of what is declared after it, in a world that is declared after it.
field { count = 100, radius = { 0.2, 0.4 }, density = 3 / (4 * math.pi), tag = "rock" }
spawn { radius = 4 }
world { size = 12 }
function init()
  for b in bodies("rock") do
    assert(b.pos:length() >= 4 + b.radius and math.abs(b.pos.x) <= 6 and math.abs(b.mass - b.radius ^ 3) < 1e-12)
  end
  field { count = 20 }
  assert(stats().bodies == 121)
  quit()
end
---
local sun = spawn { pos = { 10, 0, 0 }, mass = 400, attracts = true, fixed = true }
field { count = 20, shape = "ring", size = { 40, 0, 40 }, inner = 20, orbit = sun, tag = "ring", mass = 1e-9 }
function init()
  for b in bodies("ring") do
    local r = (b.pos - sun.pos):length()
    assert(r >= 10 and r <= 20 and math.abs(b.vel:length() - math.sqrt(400 / r)) < 1e-6)
  end
  quit()
end
---
field { file = "two.csv", density = 3 / (4 * math.pi), velocity = { 9, 5, 0 }, tag = "read" }
function init()
  local b = bodies("read")()
  assert(stats().bodies == 2 and b.pos == vec3(1, 2, 3) and b.vel == vec3(4, 5, 0) and math.abs(b.mass - 8) < 1e-12)
  quit()
end
---
world { size = 5 }
field { count = 1000 } -- error: would fit
---
field { count = 1e6 } -- error: the limit is 5000
---
field { radius = 1 } -- error: it needs a count
---
field { count = 1, radius = { 2, 1 } } -- error: radius is {2, 1}
---
field { count = 1, mass = 1, density = 1 } -- error: mass or density, not both
---
field { count = 1, shape = "shpere" } -- error: did you mean "sphere"?
---
field { count = 1, orbit = spawn {} } -- error: does not attract
---
field { file = "tow.csv" } -- error: did you mean "two.csv"?
---
field { file = "../two.csv" } -- error: outside the scenario's folder
---
field { file = "bad.csv" } -- error: bad.csv:3:
---
field { file = "two.csv", count = 2 } -- error: count cannot stand beside file
---
field { file = "two.csv", columns = { x = "z", z = 1, vx = false } }
function init()
  local b = bodies()()
  assert(b.pos == vec3(3, 2, 1) and b.vel.x == 0)
  quit()
end
---
field { file = "two.csv", columns = { x = "px" } } -- error: columns.x names a column that the table lacks
---
field { file = "two.csv", columns = { x = true } } -- error: columns.x is true; it must be a column's name
---
field { file = "two.csv", columns = { raduis = 1 } } -- error: did you mean "radius"?
---
field { file = "two.csv", columns = { radius = 1, diameter = 2 } } -- error: not both
---
field { count = 1, columns = {} } -- error: there is no file
