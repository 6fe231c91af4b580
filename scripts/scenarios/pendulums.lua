-- Order and chaos: a row of pendulums falls out of step and back in, while double pendulums that start alike part for good.
-- Each in the row swings once more in a cycle than the one before it. The double ones start a hair's breadth apart.

param("cycle", 40, { min = 30, max = 60, help = "The time after which the row is in step again" })
param("difference", 0.001, { min = 0, max = 0.1, help = "Between the double pendulums at the start, in degrees" })

local count, gravity, angle = 12, 40, math.rad(25)

world { boundary = "open", gravity = { 0, -gravity, 0 } }
response { kind = "ignore" }
camera { position = { -4, 21, 36 }, target = { -1, -2, 0 }, fov = 36 }
look { shape = "spheres", trails = 0.4 }

local function down(from_vertical) return vec3(math.sin(from_vertical), -math.cos(from_vertical), 0) end
local function hue(i)
  local function level(shift) return 0.6 + 0.4 * math.cos(5 * i / count - shift) end
  return { level(0), level(2.1), level(4.2) }
end

local tips = {}
for i = 1, count do
  -- A wide swing is slower than a small one, by this series in its angle.
  local period = params.cycle / (11 + i) / (1 + angle ^ 2 / 16 + 11 * angle ^ 4 / 3072)
  local length, pivot = gravity * (period / (2 * math.pi)) ^ 2, vec3(-9, 3, 1.5 * (count / 2 - i))
  link { spawn { pos = pivot + down(angle) * length, color = hue(i), tag = "row", data = pivot }, pivot }

  pivot = vec3(7, -1, 0.2 * (i - count))
  local elbow = spawn { pos = pivot + down(2.2) * 4, radius = 0.25, color = hue(i), data = params.difference }
  local bend = 2.6 + math.rad(params.difference) * i
  tips[i] = spawn { pos = elbow.pos + down(bend) * 4, radius = 0.4, color = hue(i), tag = "tip", data = params.difference }
  link { elbow, pivot }
  link { elbow, tips[i] }
end

function update()
  local apart = (tips[1].pos - tips[2].pos) * vec3(1, 1, 0)
  plot("distance between two tips", apart:length(), { log = true })
  hud(("energy %.1f"):format(stats().kinetic_energy + potential_energy()))
end
