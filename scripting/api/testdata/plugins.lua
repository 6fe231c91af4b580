-- drag: speed falls as exp(-linear t), whatever the mass, towards the wind.
world { boundary = "open" }
use("drag", { linear = 0.5, wind = { 0, 2, 0 } })
local light, heavy = spawn { vel = { 10, 0, 0 } }, spawn { pos = { 0, 0, 9 }, vel = { 10, 0, 0 }, mass = 50 }
assert(params.drag.linear == 0.5 and params["drag.quadratic"] == 0)
function update()
  if stats().frame < 120 then return end
  local expected = vec3(10 / math.exp(1), 2 - 2 / math.exp(1), 0)
  assert((light.vel - expected):length() < 0.03 and (heavy.vel - expected):length() < 0.03, tostring(light.vel))
  quit()
end
---
-- drag: 1 / speed grows by quadratic t.
world { boundary = "open" }
use("drag", { linear = 0, quadratic = 0.1 })
local b = spawn { vel = { 0, 0, 10 } }
function update()
  if stats().frame == 60 then assert(math.abs(b.vel.z - 5) < 0.05, b.vel.z) quit() end
end
---
-- thermostat: it holds a gas that loses energy, and keeps its momentum.
world { size = 12, boundary = "wrap" }
response { restitution = 0.5 }
field { count = 200, dispersion = 5, velocity = { 1, 0, 0 } }
use("thermostat", { temperature = 2, every = 1 })
function update()
  local now = stats()
  assert(math.abs(now.kinetic_energy - (100 + 1.5 * 200 * 2)) < 1e-6 and (now.momentum - vec3(200, 0, 0)):length() < 1e-6)
  if now.collisions > 100 then quit() end
end
---
-- thermostat: it warms bodies at rest, by and by, and only those of its tag.
response { kind = "ignore" }
field { count = 50, size = 20, tag = "gas" }
local other = spawn { pos = { 30, 0, 0 } }
use("thermostat", { temperature = 4, time = 1, every = 6, tag = "gas" })
function update()
  if stats().frame < 59 then return end
  assert(math.abs(stats().kinetic_energy - 1.5 * 50 * 4 * (1 - math.exp(-1))) < 1e-6 and other.vel == vec3())
  quit()
end
---
-- emitter: its rate, cone, limit and lifetime; a second use has its own params.
response { kind = "ignore" }
use("emitter", { rate = 90, speed = 3, spread = 20, dir = { 1, 0, 0 }, tag = "a", radius = 0.1, limit = 100 })
use("emitter", { rate = 60, lifetime = 0.495, tag = "b" })
assert(params.emitter.rate == 90 and params.emitter2.rate == 60)
local function count(tag) local n = 0 for _ in bodies(tag) do n = n + 1 end return n end
function update()
  for b in bodies("a") do
    assert(b.radius == 0.1 and math.abs(b.vel:length() - 3) < 1e-9 and b.vel.x >= 3 * math.cos(math.rad(20)) - 1e-9)
  end
  if stats().frame == 59 then assert(count("a") == 90 and count("b") == 30) end
  if stats().frame == 119 then assert(count("a") == 100 and count("b") == 30) quit() end
end
---
-- shatter: a hard hit breaks both, and keeps mass, volume and momentum; a soft one does not.
use("shatter", { speed = 5, pieces = 5, smallest = 0.5 })
local a, b = spawn { pos = { -3, 0, 0 }, vel = { 9, 0, 0 }, radius = 1, mass = 3, tag = "t" }, spawn { radius = 1, tag = "t" }
local soft = spawn { pos = { -1.2, 20, 0 }, vel = { 4, 0, 0 } }
spawn { pos = { 0, 20, 0 } }
function on_collision(x, y) x.color, y.color = "red", "red" end
function update()
  if stats().frame < 30 then return end
  local count, mass, volume = 0, 0, 0
  for piece in bodies("t") do count, mass, volume = count + 1, mass + piece.mass, volume + piece.radius ^ 3 end
  assert(not a.alive and not b.alive and soft.alive and soft.color and count == 10)
  assert(math.abs(mass - 4) < 1e-9 and math.abs(volume - 2) < 1e-9 and (stats().momentum - vec3(31, 0, 0)):length() < 1e-9)
  quit()
end
---
-- shatter: the pieces share out what a merge adds up, and copy other attributes. The scenario may own the name attributes.
use("shatter", { pieces = 4 })
attribute("charge", 0, { merge = "sum" })
attribute("heat", 1)
attributes = "mine"
spawn { pos = { -2.1, 0, 0 }, vel = { 9, 0, 0 }, radius = 1, charge = 8, heat = 5, tag = "t" }
spawn { radius = 1, fixed = true }
function update()
  if stats().frame < 5 then return end
  assert(stats().bodies == 5)
  for piece in bodies("t") do assert(piece.charge == 2 and piece.heat == 5) end
  quit()
end
---
attribute("charge", 3)
local declared = attributes()
assert(#declared == 1 and declared[1].name == "charge" and declared[1].default == 3 and declared[1].merge == "keep")
quit()
---
-- autothrottle: it skips as much as it may under a budget that cannot be held, and eases off under an ample one.
use("autothrottle", { budget = 1e-6, most = 7 })
field { count = 50 }
function update() if threads().collisions.skip == 7 then quit() end end
---
use("autothrottle", { budget = 1e9 })
threads { collisions = { skip = 9 } }
function update() if threads().collisions.skip == 0 then quit() end end
---
use("drag", { liner = 1 }) -- error: plugin drag has no key "liner" (it has linear, quadratic and wind); did you mean "linear"?
---
use("drag", { wind = 1 }) -- error: plugin drag: wind is 1; it must be a vector
---
use("emitter", { rate = -1 }) -- error: plugin emitter: param: the default of emitter.rate is -1
---
use("../drag") -- error: is not the name of a module
---
use("drag")
print(params.drag.liner) -- error: did you mean "drag.linear"?
---
function init() use("drag") end -- error: it works only at the top level
