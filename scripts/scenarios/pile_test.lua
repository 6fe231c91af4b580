-- The grains come to rest near random close packing, without sinking into each other or the floor.
local expect = require("testing.expect")
require("pile")

expect.finally(9, function()
  local floor, inside = -world().size.y / 2, 0
  expect.near(stats().kinetic_energy / params.count, 0, 0.05, "energy of a grain")
  for grain in bodies() do
    local pos = grain.pos
    assert(pos.y > floor + 0.475, "a grain sank into the floor")
    for _, other in ipairs(bodies_near(pos, 1)) do
      assert(other == grain or (other.pos - pos):length() > 0.95, "two grains overlap by over 5% of a diameter")
    end
    if math.max(math.abs(pos.x), math.abs(pos.z)) < 5 and math.abs(pos.y - floor - 5) < 3 then inside = inside + 1 end
  end
  expect.near(inside * math.pi / 6 / (10 * 10 * 6), 0.64, 0.03, "packing")
end)
