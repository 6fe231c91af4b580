-- The speeds start equal and end with the moments of Maxwell and Boltzmann, and the energy stays.
local expect = require("testing.expect")
require("gas")

local function moment(power)
  local sum = 0
  for atom in bodies() do sum = sum + (atom.vel:length() / params.speed) ^ power end
  return sum / params.count
end

expect.after("init", function() expect.near(moment(4), 1, 1e-12, "fourth moment at the start") end)

expect.finally(20, function()
  expect.near(moment(1), math.sqrt(8 / (3 * math.pi)), 0.01, "mean speed")
  expect.near(moment(2), 1, 1e-9, "energy")
  expect.near(moment(4), 5 / 3, 0.08, "fourth moment")
end)
