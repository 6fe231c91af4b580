-- Single balls and pairs: Galperin's digits, a bounce and a slide that turns into rolling.
local trial = require("trial")

trial.run(function()
  for digits, hits in ipairs { 3, 31, 314, 3141 } do
    trial.clear()
    spawn { pos = { -49, 0, 0 } }
    spawn { pos = { -47, 0, 0 }, vel = { -2, 0, 0 }, mass = 100 ^ (digits - 1) }
    local before, after = stats(), trial.wait(10)
    local counted = after.collisions + after.wall_hits - before.collisions - before.wall_hits
    trial.row(("Galperin's hits, mass ratio %d"):format(100 ^ (digits - 1)), counted, hits, 0)
  end

  local gravity, floor = 9.81, -49.5
  trial.clear()
  world { gravity = { 0, -gravity, 0 } }
  response { wall_restitution = 0.8 }
  local ball = spawn { pos = { 0, floor + 10, 0 } }
  trial.wait(2)
  trial.row("Height after a bounce from 10, e = 0.8", ball.pos.y - floor + ball.vel.y ^ 2 / (2 * gravity), 10 * 0.8 ^ 2, 1e-9)

  trial.clear()
  response { wall_restitution = 0, friction = 0.2 }
  ball = spawn { pos = { -40, floor, 0 }, vel = { 7, 0, 0 } }
  trial.wait(0.5)
  trial.row("Sliding from 7 with μ = 0.2, speed at t = 0.5", ball.vel.x, 7 - 0.2 * gravity * 0.5, 0.005)
  trial.wait(2.5)
  trial.row("Rolling, share of the first speed", ball.vel.x / 7, 5 / 7, 1e-6)
end)
