-- Throttle a slow worker so that it runs as often as it can, and loses no signal.

exercise { starter = [[
-- The collision worker is signalled, and then `skip` frames go by without a signal. One that comes during a pass is lost.
-- Given the frames that a pass lasts, return the skip at which it runs as often as it can, and loses no signal.
--
-- Check it with: rubble grade no-lost-signal FILE

return function(frames)
  return 5
end
]] }

local FRAMES = 120

-- The worker is stepped by hand, so that a pass lasts the same number of frames on any machine.
local function throttled(length, skip_for)
  assert(type(skip_for) == "function", "the file must return a function that gives the skip")
  local skip, ends = skip_for(length), nil
  assert(type(skip) == "number", "the function must return a number")
  threads { mode = "async", collisions = { skip = skip } }
  spawn {}
  return {
    update = function()
      hold("collisions")
      local now = stats()
      local worker = now.threads.collisions
      if not ends and worker.signals - worker.lost_signals > worker.passes then
        advance("collisions", "reset")
        ends = now.frame + length - 1
      end
      if ends and now.frame >= ends then
        advance("collisions", "wait")
        ends = nil
      end
    end,
    finish = function()
      local worker, what = stats().threads.collisions, ("with passes of %d frames and skip = %d, "):format(length, skip)
      assert(worker.lost_signals == 0, what .. worker.lost_signals .. " signals were lost")
      assert(worker.passes >= math.floor((FRAMES - 1) / length), what .. "only " .. worker.passes .. " passes ran; there is time for more")
    end,
  }
end

for _, length in ipairs { 9, 2, 5 } do
  check { name = ("a pass of %d frames"):format(length), frames = FRAMES, run = function(skip_for) return throttled(length, skip_for) end }
end
