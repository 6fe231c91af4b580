-- Make a gas on two threads end the same every time.
local apply = require("settings")

exercise { starter = [[
-- A gas is played twice from one start: first on one thread, then with your settings.
-- Have at least two threads share each pass, and every body end in the same place. Return the keys for threads { ... }.
--
-- Check it with: rubble grade same-twice FILE

return { mode = "async", sync = "per_body", workers = 2 }
]] }

local TAKE = 60

world { size = 15 }
field { count = 500, dispersion = 5 }
threads { mode = "inline" }

check { name = "both takes agree, and threads share the second", frames = 2 * TAKE + 1, run = function(given)
  local starts, ends = {}, {}
  local function first_take_ends()
    for body in bodies() do
      ends[#ends + 1] = body.pos
      body:remove()
    end
    for _, start in ipairs(starts) do spawn(start) end
    threads { mode = "lockstep", workers = 1 }
    apply(threads, given, {})
    assert(threads().mode ~= "inline" and threads().workers > 1, "keep at least two threads on each pass")
  end
  local function second_take_ends()
    local i, differing = 0, 0
    for body in bodies() do
      i = i + 1
      if body.pos ~= ends[i] then differing = differing + 1 end
    end
    assert(differing == 0, ("%d of %d bodies ended elsewhere"):format(differing, i))
  end
  return {
    init = function()
      for body in bodies() do starts[#starts + 1] = { pos = body.pos, vel = body.vel } end
    end,
    update = function()
      if stats().frame == TAKE then first_take_ends() end
      if stats().frame == 2 * TAKE then second_take_ends() end
    end,
  }
end }
