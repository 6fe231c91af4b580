-- The large stones stay in the drum, and the small ones fall through its bars.
local expect = require("testing.expect")
require("drum")

expect.finally(8, function()
  expect.near(state.large, 45, 0, "large stones in the drum")
  assert(state.small < 110, "small stones in the drum: " .. state.small)
end)
