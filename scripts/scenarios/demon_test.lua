-- The demon makes one side hot and the other cold, and adds no energy.
local expect = require("testing.expect")
require("demon")

local energy
expect.after("init", function() energy = stats().kinetic_energy end)

expect.finally(20, function()
  expect.near(stats().kinetic_energy / energy, 1, 1e-9, "energy")
  assert(state.right > 1.4 * state.left, ("the sides have %.1f and %.1f"):format(state.left, state.right))
end)
