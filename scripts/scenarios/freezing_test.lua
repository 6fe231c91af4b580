-- The hot atoms are a liquid. Once cold, most have six neighbours in a hexagon, and nearly the energy of a perfect crystal.
local expect = require("testing.expect")
expect.with { count = 300, temperature = 0.1 }
require("freezing")

expect.after("update", function()
  if stats().frame == 200 then expect.near(state.frozen, 0, 0.15, "share in crystals while hot") end
end)

expect.finally(24, function()
  expect.near(stats().kinetic_energy / params.count, 0.15, 0.07, "temperature")
  expect.near(state.frozen, 0.75, 0.25, "share in crystals")
  -- A triangular lattice has about -3.2 for each atom with this cutoff and shift. Heat and the edges of grains add to that.
  expect.near(potential_energy() / params.count, -2.8, 0.3, "energy of an atom")
end)
