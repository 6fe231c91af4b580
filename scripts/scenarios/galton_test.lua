-- Every ball lands, and the heap is centred and has the shape of a normal curve.
local expect = require("testing.expect")
require("galton")

local function mean(of)
  local sum = 0
  for ball in bodies("landed") do sum = sum + of(math.floor(ball.pos.x / 2 + 0.5)) end
  return sum / params.balls
end

local function normal_share_below(limit, spread)
  local share, dx = 0, 0.01
  for x = -20 + dx / 2, limit, dx do share = share + math.exp(-x * x / (2 * spread ^ 2)) * dx end
  return share / (spread * math.sqrt(2 * math.pi))
end

-- Each tolerance is about three standard errors of 440 balls.
expect.finally(17, function()
  expect.near(state.landed, params.balls, 0, "balls landed")
  for ball in bodies("landed") do expect.near(ball.pos.z, 0, 0, "distance from the board") end
  local variance = mean(function(bin) return bin ^ 2 end)
  expect.near(mean(function(bin) return bin end), 0, 0.27, "mean")
  expect.near(mean(function(bin) return bin ^ 4 end) / variance ^ 2, 3, 0.7, "kurtosis")
  for last = -4, 3 do
    local share = mean(function(bin) return bin <= last and 1 or 0 end)
    expect.near(share, normal_share_below(last + 0.5, math.sqrt(variance)), 0.07, "share up to bin " .. last)
  end
end)
