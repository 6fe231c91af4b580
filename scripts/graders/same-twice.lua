-- Passes the determinism lesson if two takes of 60 frames end alike, with the passes shared between threads.
return function()
  local takes, shared = {}, 0
  return {
    update = function()
      local now = stats()
      if threads().mode ~= "inline" and #now.threads.collisions.threads > 1 then shared = shared + 1 end
      if now.frame > 0 and now.frame % 60 == 0 then
        local ends = {}
        for body in bodies() do ends[#ends + 1] = body.pos end
        takes[#takes + 1] = ends
      end
    end,
    finish = function()
      assert(#takes >= 2 and stats().collisions > 0, "play two takes of a gas")
      assert(shared >= 100, "keep at least two threads on each pass")
      for i, pos in ipairs(takes[1]) do assert(pos == takes[2][i], ("body %d ended elsewhere"):format(i)) end
    end,
  }
end
