-- Pollen grains wander under the blows of thousands of molecules.
-- Each trail is a random walk: its squared length grows in step with time, at the rate that kinetic theory gives.

param("mass", 5, { min = 1, max = 50, help = "Of a grain, in molecules; a heavier one takes a smoother path" })
param("radius", 1.2, { min = 0.6, max = 2.5, help = "Of a grain; a larger one is hit more, and gets less far" })
param("speed", 8, { min = 1, max = 20, help = "Of the molecules, along each axis" })

local size, molecules, molecule_radius = vec3(44, 26, 20), 4000, 0.07
local colors = { "gold", "tomato", "springgreen", "hotpink", "deepskyblue", "orange" }
local trail_length, interval = 400, 2 -- dots behind a grain; seconds over which a stride is measured

world { size = size, boundary = "wrap" }
camera { position = { 0, 5, 52 }, target = { 0, 0, 0 }, fov = 42 }
look { shape = "spheres", sky = false }
response { between = { "trail", "matter" }, kind = "ignore" }

field { count = molecules, radius = molecule_radius, dispersion = params.speed, color = "#5f7bb0", material = "matter" }
local grains = {}
for i, color in ipairs(colors) do
  local pos = vec3(12 * ((i - 1) % 3 - 1), i <= 3 and 5 or -5, 0)
  grains[i] = spawn { pos = pos, radius = params.radius, mass = params.mass, color = color, tag = "grain", material = "matter" }
end

-- The mean squared stride of a sphere in a thin gas. It takes `memory` seconds to forget its velocity.
local function theory()
  local kT, density = params.speed ^ 2, molecules / (size.x * size.y * size.z)
  local reduced_mass, reach = params.mass / (params.mass + 1), params.radius + molecule_radius
  local diffusion = 3 / (8 * density * reach ^ 2) * math.sqrt(kT / (2 * math.pi * reduced_mass))
  local memory = params.mass * diffusion / kT
  return 6 * diffusion * (interval - memory * (1 - math.exp(-interval / memory)))
end

local function start_measuring()
  state.since, state.squares, state.strides = stats().time, 0, 0
  for _, grain in ipairs(grains) do grain.data = grain.unwrapped end
end
init, on_reload = start_measuring, start_measuring

local function measure()
  for _, grain in ipairs(grains) do
    state.squares, state.strides = state.squares + (grain.unwrapped - grain.data):length() ^ 2, state.strides + 1
    grain.data = grain.unwrapped
  end
  plot("squared stride", state.squares / state.strides)
  plot("squared stride, theory", theory())
end

state.dots = state.dots or {}

local function extend_trails()
  for _, grain in ipairs(grains) do
    table.insert(state.dots, spawn { pos = grain.pos, radius = 0.11, fixed = true, color = grain.color, material = "trail" })
    if #state.dots > trail_length * #grains then table.remove(state.dots, 1):remove() end
  end
end

function update(dt)
  local now = stats()
  if now.frame % 3 == 0 then extend_trails() end
  if now.time - state.since > interval - dt / 2 then
    state.since = now.time
    measure()
  end
  local mean = state.squares / math.max(state.strides, 1)
  hud(("squared distance in %d s\nmeasured %.1f (mean of %d)\ntheory %.1f"):format(interval, mean, state.strides, theory()))
end
