-- Layers of grains fall into a box and come to rest.
-- Smooth grains fill about 64% of the pile, which is random close packing; with friction they jam sooner. Click to stir.

param("count", 2000, { min = 1500, max = 6000, step = 1, help = "How many grains" })
param("restitution", 0.4, { min = 0, max = 1, help = "Near 1 the pile boils for a long time" })
param("friction", 0, { min = 0, max = 1, help = "Rough grains leave more room between them" })

local colors = { "#e4572e", "#f3a712", "#f5e6c4", "#29b6a8", "#3a7bd5" }
local radius, random_close_packing = 0.5, 0.64
local width, height = math.sqrt(params.count / 11), 34
local floor = -height / 2

world { size = { width, height, width }, gravity = { 0, -9.81, 0 } }
response { restitution = params.restitution, wall_restitution = params.restitution, friction = params.friction }
camera { position = vec3(1.3, 0.1, 2) * width, target = { 0, floor + 6.5, 0 }, fov = 40 }
look { shape = "spheres" }

local layer = height / #colors
for i, color in ipairs(colors) do
  local center = { 0, floor + (i - 0.5) * layer, 0 }
  local count = math.floor((params.count + i - 1) / #colors)
  field { count = count, center = center, size = { width, layer, width }, radius = radius, dispersion = 1, color = color }
end

-- Grains line up along walls, so this looks only inside the pile. A grain counts less the farther out it is.
local function packing()
  local centre, reach, filled = vec3(0, floor + 4.8, 0), 3.4, 0
  for _, grain in ipairs(bodies_near(centre, reach)) do
    filled = filled + math.max(1 - ((grain.pos - centre):length() / reach) ^ 2, 0) * 4 / 3 * math.pi * radius ^ 3
  end
  return filled / (8 / 15 * math.pi * reach ^ 3)
end

function update()
  local now, filled = stats(), packing()
  hud(("packing %.3f\nrandom close packing %.2f"):format(filled, random_close_packing))
  hud(("energy of a grain %.4f"):format(now.kinetic_energy / now.bodies))
  plot("packing", filled)
  plot("packing, random close", random_close_packing)
end

function on_click(grain)
  if not grain then return end
  for _, near in ipairs(bodies_near(grain.pos, 3)) do near:push(vec3(0, 15, 0) + (near.pos - grain.pos) * 2) end
end
