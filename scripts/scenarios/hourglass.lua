-- Sand runs through an hourglass at one rate, however much of it is left, so the plot is a straight line.
-- When it has run out, the glass turns over. Narrow the throat, and the grains build an arch and jam.

param("grains", 1500, { min = 100, max = 10000, step = 1 })
param("throat", 5, { min = 2, max = 8, help = "Its width, in grains" })
param("friction", 0.4, { min = 0, max = 1 })

local radius, turning_time = 0.5, 4
local bulb, neck = 0.8 * params.grains ^ (1 / 3), params.throat * radius
local height = 2.3 * bulb

world { boundary = "open", gravity = { 0, -10, 0 } }
response { restitution = 0.1, wall_restitution = 0.1, friction = params.friction, rolling = 0.05 }
camera { position = vec3(0, 0.5, 3.3) * height, target = { 0, 0, 0 }, fov = 40 }
look { shape = "spheres", flashes = false }

local profile = { { 0, -height } }
for i = -12, 12 do
  profile[#profile + 1] = { neck + (bulb - neck) * math.sin(math.min(math.abs(i) / 6, 1) * math.pi / 2) ^ 1.5, height * i / 12 }
end
profile[#profile + 1] = { 0, height }
local glass = wall { shape = "lathe", profile = profile }

-- Layers of colour show which grains go first.
local colors, layer = { "#ffd23f", "#ff6b4a", "#ffe9b0", "#3fd0e0" }, 1.1 * bulb / 4
for i, color in ipairs(colors) do
  field { count = math.floor(params.grains / 4), center = { 0, height - (i - 0.5) * layer, 0 }, size = { 2 * bulb, layer, 2 * bulb },
    shape = "ring", inner = 0, radius = radius, color = color }
end

-- state.turned_at is when the turn will end. It is in `state` because the glass spins on through a reload.
function update()
  local now, above = stats().time, sum(function(grain) return grain.pos.y > 0 and 1 or 0 end)
  plot("grains above", above)
  if state.turned_at and now >= state.turned_at then
    glass.spin, glass.rotation, state.turned_at = { 0, 0, 0 }, { 0, 0, 0 }, nil
  elseif above == 0 and not state.turned_at then
    glass.spin, state.turned_at = { 0, 0, math.pi / turning_time }, now + turning_time - world().dt / 2
  end
end

-- A glass of another shape is made anew, upright. In mid-turn that would leave the sand outside it.
function on_reload()
  if state.turned_at and glass.spin.z == 0 then restart() end
end
