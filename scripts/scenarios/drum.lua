-- A turning drum of bars sorts gravel by size. While it stands, the large stones block the gaps and hold the small ones back.
-- Each avalanche opens new ways down, until only the large are left.

param("spin", 0.55, { min = 0, max = 2, help = "In radians a second; from about 1 the stones cling to the drum" })
param("gap", 0.9, { min = 0.3, max = 1.5, help = "Between the bars; the stones are 0.5 and 1.2 across" })

local reach, bar, axle = 11, 0.35, vec3(0, 3, 0)
world { flat = true, size = { 30, 34 }, gravity = { 0, -10 } }
response { restitution = 0.2, wall_restitution = 0.2, friction = 0.4 }
look { shape = "spheres", flashes = false, sky = "#0b0e16" }

-- Each bar lies off its own origin, the axle, and so its spin carries it round.
local bars = math.floor(2 * math.pi * reach / (params.gap + 2 * bar))
for i = 1, bars do
  wall { shape = "line", pos = axle, from = { reach, 0 }, to = { reach, 0 }, radius = bar, rotation = { 0, 0, 360 * i / bars } }
end
field { count = 45, shape = "sphere", center = axle, size = 2 * reach - 1, radius = { 0.55, 0.65 }, density = 1,
  color = "#3fa9f5", tag = "large" }
field { count = 180, shape = "sphere", center = axle, size = 2 * reach - 1, radius = 0.25, density = 1, color = "#ffb02e", tag = "small" }

local function inside(tag) return sum(function(stone) return (stone.pos - axle):length() < reach and 1 or 0 end, tag) end

function update()
  for each_bar in walls() do each_bar.spin = { 0, 0, params.spin } end
  state.small, state.large = inside("small"), inside("large")
  plot("small stones in the drum", state.small)
  hud(("%d small and %d large stones are in the drum"):format(state.small, state.large))
end
