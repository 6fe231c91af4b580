spawn { pos = { 1, 2 } } -- error: two will do after world { flat = true }
---
world { size = { 1, 2 } } -- error: two will do after world { flat = true }
---
local _ = vec3(1, 2) -- error: z is nil
---
world { flat = true }
spawn { pos = { 1, 0 / 0 } } -- error: pos is
---
world { size = { 20, 10 }, gravity = { 0, 0 }, flat = true }
world(world())
assert(vec3(1, 2) + { x = 1, y = 1 } == vec3(2, 3, 0) and vec3 { 1, 2 } == vec3(1, 2, 0))
local ball = spawn { pos = { 1, 2, 3 }, spin = { 1, 2, 3 } }
force(function(b) return { b.mass, 0 } end)
force(function(b) return vec3(0, b.mass) end)
function init()
  assert(ball.pos == vec3(1, 2, 0) and ball.spin == vec3(0, 0, 3))
  ball.vel = { 1, 0 }
  ball:push { 0, 1 }
  assert(raycast({ -5, 2 }, { 1, 0 }) == ball)
  local view = camera()
  assert(view.orthographic and view.target == vec3() and view.position.x == 0 and view.position.y == 0)
end
function update()
  if stats().frame < 60 then return end
  assert((ball.vel - { 2, 2 }):length() < 1e-9)
  camera { orthographic = false }
  assert(camera().orthographic == false)
  quit()
end
---
-- Every shape of field lies in the plane, clear of the other bodies, and orbits are anticlockwise.
world { flat = true, size = 100 }
local sun = spawn { pos = { 0, 0, 9 }, radius = 5, mass = 100, attracts = true }
field { count = 200, shape = "ring", size = 60, inner = 40, orbit = sun, tag = "ring" }
field { count = 200, shape = "sphere", size = 30, dispersion = 1, spin = 1, radius = { 0.2, 0.6 } }
field { count = 100, shape = "lattice", size = { 12, 12 }, center = { 40, 40 } }
field { count = 1000 }
function init()
  for b in bodies() do
    assert(b.pos.z == 0 and b.vel.z == 0)
    for _, other in ipairs(bodies_near(b.pos, 6)) do
      assert(other == b or (other.pos - b.pos):length() >= other.radius + b.radius)
    end
  end
  for b in bodies("ring") do
    local r = b.pos:length()
    assert(r > 20 and r < 30 and math.abs(b.pos:cross(b.vel).z - math.sqrt(100 * r)) < 1e-9)
  end
  quit()
end
---
world { flat = true }
function init()
  assert(thread(function() return vec3(1, 2) + { 1, 1 } end):join() == vec3(2, 3, 0))
  quit()
end
---
world { flat = true }
field { count = 50, dispersion = 5, tag = "gas" }
use("thermostat", { temperature = 2, tag = "gas" })
function update()
  assert(math.abs(stats().kinetic_energy / 50 - 2) < 1e-9)
  quit()
end
---
world { flat = true }
response { kind = "ignore" }
use("emitter", { rate = 600, speed = 3, spread = 60 })
function update()
  for b in bodies() do assert(math.abs(b.vel:length() - 3) < 1e-9 and b.vel.y > 1.499) end
  assert(stats().bodies == 10)
  quit()
end
---
world { flat = true }
use("shatter", { pieces = 3, smallest = 0.6 })
spawn { radius = 1, pos = { -1.01, 0 }, vel = { 10, 0 } }
spawn { radius = 1, pos = { 1, 0 }, fixed = true }
function update()
  if stats().frame == 0 then return end
  local _, a, b, c = unpack(bodies_near({ 0, 0 }, 9))
  assert(math.abs((a.pos - b.pos):length() - math.sqrt(3)) < 1e-9 and math.abs((a.pos - c.pos):length() - math.sqrt(3)) < 1e-9)
  quit()
end
