-- A break scatters the rack and comes to rest, and a ball that is shot at a pocket is potted.
local expect = require("testing.expect")
require("pool")

local white

local function shoot(pull)
  on_drag("start", white.pos - pull, vec3(0, 0, -1))
  on_drag("end", white.pos, vec3(0, 0, -1))
end

expect.after("init", function()
  white = bodies_near({ -0.56, 0 }, 0.01)[1]
  shoot { -0.5, 0.002 }
  expect.near(white.vel.x, 0.5 * params.power, 0.001, "speed of the break")
  shoot { 0, 0.5 }
  assert(state.shots == 1, "a shot was taken while the balls rolled")
end)

expect.after("update", function()
  if stats().frame ~= 900 then return end
  assert(stats().kinetic_energy == 0 and stats().collisions > 20, "the break did not scatter the rack and end")
  local last
  for ball in bodies("ball") do
    if last then last:remove() end
    last = ball
  end
  last.pos, white.pos, state.potted = { 0, 0.3 }, { 0, 0 }, 14
  shoot { 0, -0.1 }
end)

expect.finally(20, function() assert(state.potted == 15 and white.alive, "the ball was not potted") end)
