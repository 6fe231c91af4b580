-- Write the classic worker, with its event, throttle and stop flag.
local proof = require("proof")

exercise {
  starter = [[
-- Start one worker thread, which sleeps until it is signalled and then calls pass().
-- The main loop calls frame() in each frame, and that never waits for a pass. It leaves out `skip` frames and signals in the
-- next: at skip = 2, in frames 3, 6, 9 and so on. Signals that come during a pass must not pile up.
-- stop() returns when the worker has ended. It lets a pass that is under way finish, and causes no new one.
-- You have thread(fn), event() and atomic(v). Do not wait by going round a loop.
--
-- Check it with: rubble grade collision-worker FILE

return function(pass, skip)
  return {
    frame = function() pass() end,
    stop = function() end,
  }
end
]],
}

local MOST_FRAMES = 18 -- of any main loop below

-- Runs a main loop against the worker, and then stops it. The outcome is the number of passes.
-- The loop is given: frames(n); begun(), which waits until a pass has; and finish(), which lets passes end from then on.
local function program(make, skip, main_loop)
  return function()
    local begun, may_end, passes, under_way, overlap = semaphore(0), event(), atomic(0), atomic(false), atomic(false)
    local first_caller = mutex("the first to pass")
    local worker = proof.build(make, { "frame", "stop" }, function()
      -- The thread of the first pass keeps this mutex. For that thread alone, to try it again is an error.
      local tried, got = pcall(first_caller.try_lock, first_caller)
      assert(got or not tried, "one thread must do all passes, and not a new one each time")
      if under_way:swap(true) then overlap:set(true) end
      assert(passes:add(1) <= MOST_FRAMES, "the passes go on without a signal; is the event ever reset?")
      begun:signal()
      may_end:wait()
      under_way:set(false)
    end, skip)
    main_loop {
      frames = function(count) for _ = 1, count do worker.frame() end end,
      begun = function() begun:wait() end,
      finish = function() may_end:set() end,
    }
    worker.stop()
    assert(not under_way:swap(true), "stop returns while a pass is under way")
    assert(not overlap:get(), "two passes are under way at once")
    return passes:get()
  end
end

-- Of all orders, the one with the most passes must have from `least` to `most`.
local function expect(make, skip, least, most, case, main_loop)
  local counts = proof.prove_without_spinning(program(make, skip, main_loop)).outcomes
  assert(counts[#counts] <= most, ("at skip = %d, %s: %d passes can run, and at most %d may"):format(skip, case, counts[#counts], most))
  assert(counts[#counts] >= least, ("at skip = %d, %s: pass %d never runs"):format(skip, case, least))
end

check { name = "a signal starts a pass, and the main loop goes on", points = 2, run = function(make)
  for _, skip in ipairs { 0, 2, 5 } do
    proof.never_hangs(program(make, skip, function(loop)
      loop.frames(skip + 1)
      loop.begun()
      loop.frames(skip + 1)
      loop.finish()
    end), ("at skip = %d, frame %d must start a pass, no frame may wait for it, and stop must return"):format(skip, skip + 1))
  end
end }

check { name = "a sleeping worker stops, with no pass", points = 2, run = function(make)
  expect(make, 0, 0, 0, "with no frame", function(loop) loop.finish() end)
end }

check { name = "the throttle signals once in skip + 1 frames", points = 2, run = function(make)
  for _, skip in ipairs { 1, 5 } do
    for _, frames in ipairs { skip, 2 * skip + 1, 2 * skip + 2, 3 * skip + 2, 3 * skip + 3 } do
      local signals = math.floor(frames / (skip + 1))
      expect(make, skip, signals, signals, ("in %d frames"):format(frames), function(loop)
        loop.finish()
        loop.frames(frames)
      end)
    end
  end
end }

check { name = "signals do not pile up during a pass", points = 2, run = function(make)
  expect(make, 0, 1, 2, "with 3 signals during a pass", function(loop)
    loop.frames(1)
    loop.begun()
    loop.frames(3)
    loop.finish()
  end)
end }
