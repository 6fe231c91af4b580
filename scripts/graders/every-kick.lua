-- Passes the lesson on lost updates if all 8 kicks survive, and no thread waits for a lock.
return function()
  return {
    finish = function()
      local now = stats()
      assert(threads().mode == "async", "keep async mode")
      assert(now.races.lost_updates == 0, ("%d updates were lost"):format(now.races.lost_updates))
      assert(now.collisions == 8 and math.abs(now.momentum.y - 64) < 1e-9, "keep the 8 bounces and the 8 kicks")
      assert(now.races.lock_waits == 0, ("a thread waited for a lock %d times"):format(now.races.lock_waits))
    end,
  }
end
