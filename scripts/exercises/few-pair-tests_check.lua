-- Find every hit among 4,000 bodies with under 1% of the pair tests.
local apply = require("settings")

exercise { starter = [[
-- 4,000 bodies meet in pairs. Find every hit, and in no pass make more than 1% of all pair tests.
-- Return the keys for collisions { ... }.
--
-- Check it with: rubble grade few-pair-tests FILE

return { search = "all_pairs" }
]] }

local PAIRS = 2000
local ENOUGH = PAIRS * (2 * PAIRS - 1) / 100

world { boundary = "open" }
camera { position = { 0, 0, 1 }, target = { 0, 0, 0 } } -- in their midst, so that what it cannot see goes untested
for i = 0, PAIRS - 1 do
  local middle, reach = 6 * vec3(i % 20 - 10, math.floor(i / 20) % 10 - 5, math.floor(i / 200) - 5), vec3(0.6 + i % 7 / 10, 0, 0)
  spawn { pos = middle - reach, vel = { 3, 0, 0 } }
  spawn { pos = middle + reach, vel = { -3, 0, 0 } }
end

check { name = "every pass is cheap, and no hit is missed", frames = 20, run = function(given)
  apply(collisions, given, {})
  local function count_tests()
    local tests = stats().threads.collisions.pair_tests
    assert(tests < ENOUGH, ("a pass makes %d pair tests; fewer than %d will do"):format(tests, ENOUGH))
  end
  return {
    update = count_tests,
    finish = function()
      count_tests()
      assert(stats().collisions == PAIRS, ("%d of the %d hits were found"):format(stats().collisions, PAIRS))
    end,
  }
end }
