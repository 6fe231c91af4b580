-- The rounds count 3, 31, 314 and 3141 hits, and every dot lies on the circle of constant energy.
local expect = require("testing.expect")
require("galperin")

local round = 1

expect.after("update", function()
  if stats().frame % 60 == 0 then
    for dot in bodies("dot") do expect.near((dot.pos - vec3(0, 1.6, 0)):length(), 4.6, 1e-9, "a dot's distance from the centre") end
  end
  if state.digits == round then return end
  expect.near(state.hits[round], ({ 3, 31, 314, 3141 })[round], 0, "hits in round " .. round)
  if round == 4 then quit() end
  round = round + 1
end)
