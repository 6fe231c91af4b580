-- The boulders break into many pieces, which keep their mass, volume and momentum and never gain energy.
local expect = require("testing.expect")
require("shatter")

local function totals()
  local mass, volume = 0, 0
  for rock in bodies() do mass, volume = mass + rock.mass, volume + rock.radius ^ 3 end
  return { mass = mass, volume = volume, momentum = stats().momentum, bodies = stats().bodies }
end

local start, energy
expect.after("init", function() start, energy = totals(), stats().kinetic_energy end)

expect.after("update", function()
  assert(stats().kinetic_energy <= energy * (1 + 1e-12), "the energy rose")
  energy = stats().kinetic_energy
end)

expect.finally(10, function()
  local now = totals()
  assert(now.bodies > 10 * start.bodies, "too few rocks broke")
  expect.near(now.mass / start.mass, 1, 1e-12, "mass")
  expect.near(now.volume / start.volume, 1, 1e-12, "volume")
  expect.near((now.momentum - start.momentum):length(), 0, 1e-8, "change of momentum")
end)
