-- A pool table, played with the pointer.
-- Point to aim, then hold the button, pull back and let go. Lengths are in metres.

param("cloth", 0.35, { min = 0.1, max = 1.5, help = "How fast the cloth slows a ball, in m/s²" })
param("power", 12, { min = 4, max = 20, help = "The speed of a shot, for each metre of pull" })

local length, width, radius, spot = 2.24, 1.12, 0.0286, vec3(-0.56, 0, 0)

world { flat = true, size = { length, width } }
response { restitution = 0.95, wall_restitution = 0.8 }
camera { position = { 0, 0, 1.55 }, target = { 0, 0 } }
look { shape = "spheres", sky = "#14583a", flashes = false, box = false, panels = false }
input { take = { "drag" } }

local pockets = {}
for i, corner in ipairs { { -1, -1 }, { 0, -1 }, { 1, -1 }, { 1, 1 }, { 0, 1 }, { -1, 1 } } do
  local pos = vec3(length / 2 + 0.02, width / 2 + 0.02) * corner
  pockets[i] = spawn { pos = pos, radius = 0.06, fixed = true, color = "black", tag = "pocket" }
end

local white = spawn { pos = spot, radius = radius, color = "white" }
for row = 0, 4 do
  for place = 0, row do
    local color = row == 2 and place == 1 and "#202028" or (row + place) % 2 == 0 and "#ff3b30" or "#ffd60a"
    spawn { pos = vec3(row * math.sqrt(3), 2 * place - row) * radius * 1.001 - spot, radius = radius, color = color, tag = "ball" }
  end
end

function init() state.shots, state.potted = 0, 0 end

local function at_rest() return stats().kinetic_energy == 0 end

-- In a flat world, the x and y of the pointer's ray are the point on the table.
local function on_table(from) return vec3(from.x, from.y) end

local grip -- where the button went down

-- Returns the direction of the shot, and how far the cue is pulled back.
local function aim_with(from)
  local at = on_table(from)
  return ((grip or at) - white.pos):normalize(), grip and math.min((at - grip):length(), 0.6) or 0
end

function on_drag(phase, from)
  if phase == "start" then grip = on_table(from) end
  if phase ~= "end" then return end
  local aim, pull = aim_with(from)
  if at_rest() and pull > 0.01 then white.vel, state.shots = aim * pull * params.power, state.shots + 1 end
  grip = nil
end

function on_collision(a, b)
  local ball = a.tag == "pocket" and b or b.tag == "pocket" and a
  if ball == white then
    white.pos, white.vel = spot, vec3()
  elseif ball then
    ball:remove()
    state.potted = state.potted + 1
  end
end

local function draw_cue()
  local aim, pull = aim_with(pointer())
  local _, distance = raycast(white.pos, aim)
  draw.line(white.pos + aim * radius, white.pos + aim * (distance or 0.5), grip and "white" or "#5fa080")
  local tip = white.pos - aim * (2 * radius + pull / 2)
  draw.line(tip, tip - aim * 0.7, "burlywood", 6)
end

function update(dt)
  for ball in bodies() do
    ball.vel = ball.vel:normalize() * math.max(ball.vel:length() - params.cloth * dt, 0)
  end
  for i, pocket in ipairs(pockets) do
    local other = pockets[i % #pockets + 1]
    local gap = (other.pos - pocket.pos):normalize() * pocket.radius
    draw.line(pocket.pos + gap, other.pos - gap, "#6b3f22", 14)
  end
  draw.text(("Potted %d      Shots %d"):format(state.potted, state.shots), { at = "top", size = 22 })
  if state.potted == 15 then
    draw.text("Table cleared\nCtrl+R racks the balls again", { size = 32 })
  elseif at_rest() then
    draw_cue()
    draw.text("Point to aim. Hold the button, pull back and let go", { at = "bottom", size = 15 })
  end
end
