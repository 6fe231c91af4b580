-- Passes a run in which a bounce is written slowly, and nobody reads half of it.
return function()
  return {
    finish = function()
      local now = stats()
      assert(threads().mode == "async" and threads().fault == "torn_write", "keep async mode and the torn_write fault")
      assert(now.collisions > 0, "the balls never met")
      assert(now.races.torn_reads == 0, ("%d reads were torn"):format(now.races.torn_reads))
    end,
  }
end
