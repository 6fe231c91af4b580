-- A Galton board: balls fall through rows of pegs and heap up into a bell curve.
-- Each bounce depends on the last one, so the heap is wider than tossed coins would make it. Its shape is still a bell.

param("balls", 440, { min = 1, max = 1000, step = 1, help = "How many are dropped; the middle bin overflows at about 700" })
param("rate", 40, { min = 1, max = 120, help = "Balls a second" })
param("restitution", 0.6, { min = 0, max = 0.9, help = "At the pegs" })

local rows, spacing, row_height, peg_radius, ball_radius = 10, 2, 1.75, 0.7, 0.2
local floor, bin_top = -16, -4.5
local top_peg = bin_top + rows * row_height
local colors = { "#ffd23f", "#ffa62b", "#ff6b4a", "#f0509b", "#b266f2", "#5c8dff", "#3fd0e0" }

world { flat = true, size = { (rows + 3) * spacing, -2 * floor }, gravity = { 0, -120 }, dt = 1 / 120 }
look { shape = "spheres", flashes = false, sky = "#0b0e16" }
response { restitution = 0.1, wall_restitution = 0.1 }
response { between = { "falling", "peg" }, restitution = params.restitution }
response { between = { "falling", "falling" }, kind = "ignore" } -- so that each is a trial of its own

for row = 1, rows do
  local outermost = row % 2 == 1 and rows / 2 or (rows + 1) / 2
  for x = -outermost, outermost do
    local pos = { x * spacing, top_peg - (row - 1) * row_height }
    wall { shape = "sphere", pos = pos, radius = peg_radius, material = "peg", color = "#46536e" }
  end
end
for x = -(rows + 1) / 2, (rows + 1) / 2 do
  wall { shape = "line", from = { x * spacing, floor }, to = { x * spacing, bin_top + row_height }, radius = 0.1, color = "#46536e" }
end

function init() state.dropped, state.landed, state.squares, state.fourths, state.bins = 0, 0, 0, 0, {} end

local function drop()
  state.dropped = state.dropped + 1
  local pos = { (math.random() - 0.5) * 0.4, top_peg + 1.5 }
  spawn { pos = pos, radius = ball_radius, color = "white", tag = "falling", material = "falling" }
end

local function land(ball)
  local bin = math.floor(ball.pos.x / spacing + 0.5)
  ball.tag, ball.material, ball.color = "landed", "landed", colors[math.min(math.abs(bin) + 1, #colors)]
  state.landed, state.squares, state.fourths = state.landed + 1, state.squares + bin ^ 2, state.fourths + bin ^ 4
  table.insert(state.bins, bin)
end

function update()
  if state.dropped < math.min(params.balls, stats().time * params.rate) then drop() end
  for ball in bodies("falling") do
    if ball.pos.y < bin_top then land(ball) end
  end
  hud(("%d balls have landed"):format(state.landed))
  if state.squares == 0 then return end
  local spread, kurtosis = math.sqrt(state.squares / state.landed), state.fourths * state.landed / state.squares ^ 2
  hud(("spread %.2f bins, fair coins %.2f"):format(spread, math.sqrt(rows) / 2))
  hud(("kurtosis %.2f, bell curve 3"):format(kurtosis))
  local function bell(x) return math.exp(-x * x / (2 * spread ^ 2)) / (spread * math.sqrt(2 * math.pi)) end
  histogram("bin", state.bins, { bins = rows + 3, range = { -(rows + 3) / 2, (rows + 3) / 2 }, theory = bell })
  plot("kurtosis", kurtosis)
  plot("kurtosis, bell curve", 3)
end
