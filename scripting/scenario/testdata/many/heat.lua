-- Heat flows between neighbours: the total is kept, and the spread shrinks.
local expect = require("expect")
world { flat = true, size = { 20, 20 }, boundary = "wrap" }
attribute("heat", 1)
field { count = 100, radius = 0.3, dispersion = 3 }
field { count = 20, radius = 0.3, dispersion = 3, heat = 7, tag = "hot" }
local spread = math.huge
function update(dt)
  each(function(body) --[[effect]]
    local own = body.heat
    for other in body:near(3) do body.heat = body.heat + dt * (other.heat - own) end
  end)
  expect.near(sum(function(body) return body.heat end), 240, 1e-10, "heat")
  local now = sum(function(body) return (body.heat - 2) ^ 2 end)
  assert(now < spread, "the spread grew")
  spread = now
  if stats().frame == 30 then quit() end
end
