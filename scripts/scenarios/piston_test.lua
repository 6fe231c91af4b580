-- The gas heats along the adiabatic curve, and cools along it again.
local expect = require("testing.expect")
expect.with { speed = 0.9, squeeze = 1.6 }
require("piston")

local first, hottest = nil, 0
expect.after("update", function()
  local temperature = 2 * stats().kinetic_energy / (3 * stats().bodies)
  first, hottest = first or temperature, math.max(hottest, temperature)
  expect.near(temperature / state.theory, 1, 0.07, "temperature over the adiabatic one")
end)

expect.finally(30, function() expect.near(hottest / first, 1.6 ^ (2 / 3), 0.07, "heating at the least volume") end)
