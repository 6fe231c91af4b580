-- Passes the throttling lesson if a pass of 9 frames runs as often as it can, and loses no signal.
return function()
  return {
    finish = function()
      local now = stats()
      local worker = now.threads.collisions
      assert(params.slow == 9 and now.frame >= 120, "run both volleys, with slow = 9")
      assert(worker.lost_signals == 0, ("%d signals were lost"):format(worker.lost_signals))
      assert(worker.passes >= math.floor((now.frame - 1) / 9), ("only %d passes ran; there is time for more"):format(worker.passes))
    end,
  }
end
