-- Keep the movement worker from reading half of a velocity.
local apply = require("settings")

exercise { starter = [[
-- In async mode, the collision worker stalls between two stores of a bounce. Let nobody read that half of a velocity.
-- Return the keys for threads { ... }.
--
-- Check it with: rubble grade no-torn-read FILE

return { sync = "none" }
]] }

local STALL = 20

world { boundary = "open" }
spawn { pos = { -7, -4, 0 }, vel = { 12, 6, 0 }, radius = 1 }
spawn { pos = { 0, -1.7, 0 }, radius = 1 }

check { name = "the balls bounce, and no read is torn", frames = 100, run = function(given)
  apply(threads, given, { mode = "async", fault = "torn_write" })
  local resume
  return {
    update = function()
      hold("collisions")
      if resume and stats().frame >= resume then
        advance("collisions", "wait")
        resume = nil
      end
      advance("movement", "wait")
      if not resume and advance("collisions", "half_written").point == "half_written" then resume = stats().frame + STALL end
    end,
    finish = function()
      assert(stats().collisions > 0, "the balls never met")
      assert(stats().races.torn_reads == 0, stats().races.torn_reads .. " reads were torn")
    end,
  }
end }
