-- The inner planets and the comet take as long for an orbit as they do in the sky.
local expect = require("testing.expect")
require("solar")

local days = { Mercury = 87.97, Venus = 224.70, Earth = 365.26, Mars = 686.98, ["Encke's comet"] = 1204 }

expect.finally(1230 * 86400, function()
  for planet in bodies("planet") do
    local wanted = days[planet.label]
    if wanted then
      expect.near(planet.data.years * 365.25, wanted, wanted * (planet.mass > 1e20 and 0.001 or 0.015), planet.label)
    else
      assert(not planet.data.years, planet.label .. " has already gone round")
    end
  end
end)
