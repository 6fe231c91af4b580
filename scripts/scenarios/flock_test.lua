-- The birds start out flying every way and end up aligned with their neighbours, each at the one speed.
local expect = require("testing.expect")
expect.with { count = 400, fear = 0 }
require("flock")

local function alignment()
  local total = sum(function(bird)
    local along = vec3()
    for other, offset in bird:near(5) do
      if other.tag == "bird" then along = along + vec3(other.vel:dot(bird.vel) / 144, 1, offset:length() < 0.72 and 1 or 0) end
    end
    return along
  end, "bird")
  return total.x / total.y, total.z / total.y
end

expect.after("init", function() expect.near(alignment(), 0, 0.1, "alignment at the start") end)

expect.finally(10, function()
  local aligned, touching = alignment()
  expect.near(aligned, 1, 0.2, "alignment")
  expect.near(touching, 0, 0.005, "share of neighbours that touch")
  expect.near(sum(function(bird) return math.abs(bird.vel:length() - 12) end, "bird"), 0, 1e-9, "departures from the speed")
end)
