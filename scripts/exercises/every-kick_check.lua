-- Keep every kick that comes during a bounce, with no wait for a lock.
local apply = require("settings")

exercise { starter = [[
-- In async mode, 8 balls are kicked, each while the collision worker is working out its bounce.
-- Lose no kick, and let no thread wait for a lock. Return the keys for threads { ... }.
--
-- Check it with: rubble grade every-kick FILE

return { sync = "none" }
]] }

local PAIRS, KICK = 8, vec3(0, 8, 0)

world { boundary = "open" }
for i = 1, PAIRS do
  local x = 3 + 0.5 * i -- they meet one pair after another
  spawn { pos = { -x, 0, 3 * i }, vel = { 6, 0, 0 }, radius = 1 }
  spawn { pos = { x, 0, 3 * i }, vel = { -6, 0, 0 }, radius = 1 }
end

check { name = "all 8 kicks survive, and none waits", frames = 100, run = function(given)
  apply(threads, given, { mode = "async" })
  local kicks = 0
  return {
    update = function()
      hold("collisions")
      advance("movement", "wait")
      local worker = advance("collisions", "write_back")
      if worker.point ~= "write_back" then return end
      local ball = worker.bodies[1]
      assert(pcall(ball.push, ball, KICK), "a kick had to wait for a lock")
      advance("collisions", "wait")
      kicks = kicks + 1
    end,
    finish = function()
      local now = stats()
      assert(kicks == PAIRS and now.collisions == PAIRS, ("only %d of the %d pairs bounced"):format(now.collisions, PAIRS))
      assert(math.abs(now.momentum.y - PAIRS * KICK.y) < 1e-9, now.races.lost_updates .. " updates were lost")
      assert(now.races.lock_waits == 0, ("a thread waited for a lock %d times"):format(now.races.lock_waits))
    end,
  }
end }
