-- Argon in SI units keeps its energy, though the powers of its distances are near the ends of the range of numbers.
local expect = require("expect")
local sigma, epsilon, mass = 3.4e-10, 1.65e-21, 6.63e-26
world { size = 5.5 * sigma, boundary = "wrap", dt = 1e-14 }
response { kind = "ignore" }
potential(function(r) --[[effect]]
  return 4 * epsilon * (sigma ^ 12 * r ^ -12 - (sigma / r) ^ 6 + 2.5 ^ -6 - 2.5 ^ -12)
end, { range = 2.5 * sigma })
field { count = 40, radius = sigma / 2, mass = mass, dispersion = 150 }
local start, kinetic

function update()
  local now = stats()
  local energy = (potential_energy() + now.kinetic_energy) / epsilon
  start, kinetic = start or energy, kinetic or now.kinetic_energy / epsilon
  expect.near(energy, start, 0.1, "energy")
  if now.frame < 30 then return end
  assert(math.abs(now.kinetic_energy / epsilon - kinetic) > 1, "the atoms felt no force")
  quit()
end
