-- A column of grains collapses on a round tray with a low rim. Prints the angle of a cone as large as the heap that stays.
param("rolling", 0.1, { min = 0, max = 1 })

local reach, rim, packing = 8, 1, 0.57
world { boundary = "open", gravity = { 0, -10, 0 } }
response { restitution = 0.1, wall_restitution = 0.1, friction = 0.5, rolling = params.rolling }
wall { shape = "lathe", profile = { { 0, -rim }, { reach, -rim }, { reach, 0 } } }
local tube = wall { shape = "lathe", profile = { { reach, 0 }, { reach, 12 } } }
field { count = 1300, shape = "ring", inner = 0, center = { 0, 4, 0 }, size = { 2 * reach, 10, 2 * reach }, radius = { 0.45, 0.55 } }

function update()
  if stats().frame == 90 then tube:remove() end
  if stats().frame % 10 ~= 0 then return end
  for grain in bodies() do
    if grain.pos.y < -2 then grain:remove() end
  end
  if stats().time < 10 then return end
  local volume = sum(function(b) return b.pos.y > 0 and 4 / 3 * math.pi * b.radius ^ 3 or 0 end) / packing
  print(("rolling %g: %.1f degrees"):format(params.rolling, math.deg(math.atan(3 * volume / (math.pi * reach ^ 3)))))
  quit()
end
