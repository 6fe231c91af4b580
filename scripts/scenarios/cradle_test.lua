-- One ball in, one ball out: the last swings as high as the first began, and those between stay, swing after swing.
local expect = require("testing.expect")
require("cradle")

local widest = {}

expect.after("update", function()
  if stats().time < 25 then return end
  local i = 0
  for ball in bodies("ball") do
    local along = ball.pos - ball.data.pivot
    i = i + 1
    widest[i] = math.max(widest[i] or 0, math.deg(math.abs(math.atan2(along.x, -along.y))))
  end
end)

expect.finally(30, function()
  for i, wanted in ipairs { params.angle, 0, 0, 0, params.angle } do expect.near(widest[i], wanted, 0.2, "swing of ball " .. i) end
  expect.near(state.fastest, math.sqrt(2 * 30 * 8 * (1 - math.cos(math.rad(params.angle)))), 0.03, "top speed")
end)
