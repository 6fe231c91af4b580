-- A column of grains collapses on a round tray with a low rim. Prints the angle of the heap that stays.
param("rolling", 0.1, { min = 0, max = 1 })

local reach, rim, packing = 7, 1, 0.57
world { boundary = "open", gravity = { 0, -10, 0 } }
response { restitution = 0.1, wall_restitution = 0.1, friction = 0.5, rolling = params.rolling }
wall { shape = "lathe", profile = { { 0, -rim }, { reach, -rim }, { reach, 0 } } }
local tube = wall { shape = "lathe", profile = { { reach, 0 }, { reach, 15 } } }
field { count = 1450, shape = "ring", inner = 0, center = { 0, 6.5, 0 }, size = { 2 * reach, 15, 2 * reach }, radius = { 0.45, 0.55 } }

-- The heap's mean height over a ring, from the volume of the grains there.
local function height(inner, outer)
  local volume = sum(function(b)
    local r = math.sqrt(b.pos.x ^ 2 + b.pos.z ^ 2)
    return r > inner and r < outer and 4 / 3 * math.pi * b.radius ^ 3 or 0
  end)
  return volume / packing / (math.pi * (outer ^ 2 - inner ^ 2))
end

function update()
  if stats().frame == 100 then tube:remove() end
  if stats().frame % 10 ~= 0 then return end
  for grain in bodies() do
    if grain.pos.y < -2 then grain:remove() end
  end
  if stats().time < 10 then return end
  local slope = (height(1.5, 3.5) - height(4.5, 6.5)) / 2.9 -- the rings' mean radii lie 2.9 apart
  print(("rolling %g: %.1f degrees"):format(params.rolling, math.deg(math.atan(slope))))
  quit()
end
