-- The cores keep to their parabola. As Toomre and Toomre found, a disc that turns with the orbit loses far more stars.
local expect = require("testing.expect")
expect.with { stars = 300, retrograde = true }
require("galaxies")

local cores, nearest = {}, math.huge
expect.after("init", function()
  for body in bodies() do
    if body.attracts then table.insert(cores, body) end
  end
end)
expect.after("update", function() nearest = math.min(nearest, (cores[1].pos - cores[2].pos):length()) end)

expect.finally(10, function()
  expect.near(nearest, params.closest, 0.01, "closest approach")
  expect.near((stats().kinetic_energy + potential_energy()) / stats().kinetic_energy, 0, 1e-4, "energy of a parabola")
  expect.near(state.gold, 0.33, 0.1, "stars drawn out of the disc that turns with the orbit")
  expect.near(state.blue, 0, 0.03, "stars drawn out of the other")
end)
