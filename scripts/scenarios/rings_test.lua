-- Hits follow Bridges' law, and the cloud flattens into Kepler orbits with all its angular momentum.
local expect = require("testing.expect")
require("rings")

local function angular_momentum()
  local sum = 0
  for ice in bodies("ice") do sum = sum + ice.mass * ice.pos:cross(ice.vel).y end
  return sum
end

local turning, height
local hits, resting = 0, 0

expect.after("init", function() turning = angular_momentum() end)
expect.after("update", function() height = height or state.height end)

expect.after("on_collision", function(a, b, hit)
  if a.fixed or b.fixed or hit.speed == 0 then return end
  hits = hits + 1
  local restitution = 2 * hit.impulse / hit.speed - 1
  if math.abs(restitution) < 1e-9 then
    resting = resting + 1 -- a pair that keeps touching becomes a resting contact
  else
    expect.near(restitution, math.min(1, 0.32 * hit.speed ^ -0.234), 1e-9, "restitution")
  end
end)

expect.finally(20, function()
  assert(hits > params.count, "there were too few hits")
  expect.near(resting / hits, 0, 0.01, "share of the hits that came to rest")
  assert(state.height < height / 2, "the cloud did not flatten")
  expect.near(state.kepler, 1, 0.005, "speed over Kepler's")
  expect.near(angular_momentum() / turning, 1, 1e-6, "angular momentum") -- resting contact moves overlapping pairs apart
end)
