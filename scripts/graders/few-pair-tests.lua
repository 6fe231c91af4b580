-- Passes a gas of 4,000 bodies or more whose hits are found with under 1% of all pair tests.
return function()
  return {
    finish = function()
      local now = stats()
      local tests, all = now.threads.collisions.pair_tests, now.bodies * (now.bodies - 1) / 2
      assert(now.bodies >= 4000, "keep at least 4,000 bodies")
      assert(not collisions().range and not collisions().visible_only, "test every body, not only those near the camera")
      assert(now.collisions > 0, "no hit was found")
      assert(tests < all / 100, ("a pass makes %d pair tests; fewer than %d will do"):format(tests, all / 100))
    end,
  }
end
