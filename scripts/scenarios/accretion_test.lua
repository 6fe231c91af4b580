-- Most of the rubble merges, and mass, volume, momentum and angular momentum stay.
local expect = require("testing.expect")
require("accretion")

local function totals()
  local sum = { mass = 0, volume = 0, turning = 0, momentum = stats().momentum }
  for body in bodies() do
    sum.mass, sum.volume = sum.mass + body.mass, sum.volume + body.radius ^ 3
    sum.turning = sum.turning + body.mass * (body.pos:cross(body.vel).y + 0.4 * body.radius ^ 2 * body.spin.y)
  end
  return sum
end

local start
expect.after("init", function() start = totals() end)

expect.finally(15, function()
  local now = totals()
  assert(stats().bodies < params.count / 3, "too few bodies merged")
  expect.near(now.mass / start.mass, 1, 1e-12, "mass")
  expect.near(now.volume / start.volume, 1, 1e-12, "volume")
  expect.near((now.momentum - start.momentum):length(), 0, 1e-9, "change of momentum")
  expect.near(now.turning / start.turning, 1, 1e-4, "angular momentum")
end)
