-- After one cycle the row is back where it began, the double pendulums have parted, and the energy is what it was.
local expect = require("testing.expect")
require("pendulums")

local start, energy = {}, 0

expect.after("init", function()
  for bob in bodies("row") do start[bob] = bob.pos end
  energy = potential_energy()
end)

expect.finally(params.cycle, function()
  for bob, pos in pairs(start) do expect.near((bob.pos - pos):length(), 0, 0.01, "how far a bob is from its start") end
  local left, right = math.huge, -math.huge
  for tip in bodies("tip") do left, right = math.min(left, tip.pos.x), math.max(right, tip.pos.x) end
  assert(right - left > 4, "the double pendulums have stayed together")
  expect.near(stats().kinetic_energy + potential_energy(), energy, 30, "the energy, of up to 10,000 in motion")
end)
