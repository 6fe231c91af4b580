-- Grains of diameter 1 run through a round hole in a flat floor. Fails unless the rate is within 15% of Beverloo's.
param("hole", 6, { min = 6, max = 12 })

local g, hole = 10, params.hole
local reach, depth = hole / 2 + 4.5, 9 + 0.6 * hole
local opens, starts = 2.2, 3
local ends = starts + 24 / hole
world { boundary = "open", gravity = { 0, -g, 0 } }
response { restitution = 0.3, wall_restitution = 0.3, friction = 0.5 }
wall { shape = "lathe", profile = { { hole / 2, 0 }, { reach, 0 }, { reach, 3 * depth } } }
local plug = wall { shape = "plane" }
field { count = math.floor(1.1 * math.pi * reach ^ 2 * depth), shape = "ring", inner = 0, center = { 0, 0.8 * depth, 0 },
  size = { 2 * reach, 1.6 * depth, 2 * reach }, radius = { 0.475, 0.525 } }

-- The grains in a unit of volume, away from the walls and the surface.
local function bulk_density()
  local inner, low, high = reach - 2, 2, depth - 3
  local count = sum(function(b) return b.pos.x ^ 2 + b.pos.z ^ 2 < inner ^ 2 and b.pos.y > low and b.pos.y < high and 1 or 0 end)
  return count / (math.pi * inner ^ 2 * (high - low))
end

function update()
  local now = stats().time
  if now >= opens and plug.alive then
    state.density = bulk_density()
    plug:remove()
  end
  if stats().frame % 6 ~= 0 or now < starts then return end
  for grain in bodies() do
    if grain.pos.y < -1 then grain:remove() end
  end
  state.first = state.first or stats()
  if now < ends then return end
  local rate = (state.first.bodies - stats().bodies) / (now - state.first.time)
  local law = 0.58 * state.density * math.sqrt(g) * (hole - 1.4) ^ 2.5
  print(("hole %g: %.1f grains a second, Beverloo %.1f, %+.1f%%"):format(hole, rate, law, 100 * (rate / law - 1)))
  assert(math.abs(rate / law - 1) < 0.15, "the rate is off")
  quit()
end
