-- The sand stays in the glass, and runs as fast when little is left as when much is.
local expect = require("testing.expect")
expect.with { grains = 600 }
require("hourglass")

local marks, times = { 480, 320, 160 }, {}
function update()
  local above = sum(function(grain) return grain.pos.y > 0 and 1 or 0 end)
  if above <= marks[#times + 1] then times[#times + 1] = stats().time end
  assert(stats().time < 30, "the sand has jammed")
  if #times < #marks then return end
  for grain in bodies() do assert(grain.pos:length() < 17, "a grain has left the glass") end
  expect.near((times[3] - times[2]) / (times[2] - times[1]), 1, 0.25, "the second span over the first")
  quit()
end
