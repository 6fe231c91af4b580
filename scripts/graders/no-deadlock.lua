-- Passes a run in which the workers compete for the locks of bodies, and never deadlock.
return function()
  return {
    finish = function()
      local now = stats()
      assert(threads().mode == "async" and threads().sync == "per_body", "keep async mode and a lock per body")
      assert(now.races.deadlocks == 0, ("%d deadlocks; in the last, %s"):format(now.races.deadlocks, deadlock() or ""))
      assert(now.collisions > 0 and now.races.lock_waits > 0, "the workers must still meet at a lock")
    end,
  }
end
