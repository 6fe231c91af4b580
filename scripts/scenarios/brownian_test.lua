-- The grains take on the temperature of the gas, and diffuse as kinetic theory says.
local expect = require("testing.expect")
require("brownian")

local energy, samples = 0, 0

expect.after("update", function()
  if stats().frame % 30 ~= 29 then return end
  for grain in bodies("grain") do
    energy, samples = energy + grain.mass * grain.vel:dot(grain.vel) / 2, samples + 1
  end
end)

-- 180 strides give their mean square to 6%, and 720 energies their mean to 3%.
expect.finally(60.1, function()
  local kT = 2 * stats().kinetic_energy / (3 * 4006)
  expect.near(energy / samples / (1.5 * kT), 1, 0.1, "a grain's energy over 3/2 kT")
  expect.near(state.squares / state.strides / 45.7, 1, 0.18, "squared stride over the theory's")
end)
