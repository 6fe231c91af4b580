-- A cloth of beads and threads waves in the wind, and catches the balls that are thrown at it until one tears through.
-- Each ball is heavier than the last. Click to throw one yourself.

param("beads", 20, { min = 8, max = 60, step = 1, help = "Along each side" })
param("wind", 6, { min = 0, max = 20 })
param("strength", 110, { min = 10, max = 500, help = "The load that breaks a thread, over its share of the cloth's weight" })

local side, weight, gravity = 20, 100, 10
local count = params.beads
local gap, mass = side / (count - 1), weight / gravity / count ^ 2

world { boundary = "open", gravity = { 0, -gravity, 0 } }
response { restitution = 0, friction = 0.2 }
response { between = { "cloth", "cloth" }, kind = "ignore" }
camera { position = { 27, 3, 36 }, target = { 0, -1, -2 }, fov = 36 }
look { shape = "spheres", flashes = false }

local beads = {}
for row = 1, count do
  beads[row] = {}
  local color = math.floor(5 * (row - 1) / count) % 2 == 0 and "tomato" or "ivory"
  for column = 1, count do
    local pos = vec3((column - 1) * gap - side / 2, side / 2 - (row - 1) * gap, 0)
    local bead = spawn { pos = pos, radius = 0.3 * gap, mass = mass, fixed = row == 1, color = color, material = "cloth" }
    local function thread_to(other)
      if other then link { bead, other, kind = "rope", breaks = params.strength * weight / count, color = color } end
    end
    thread_to(beads[row][column - 1])
    thread_to(row > 1 and beads[row - 1][column])
    beads[row][column] = bead
  end
end

-- The air drags each bead towards the speed of the wind, which comes in gusts.
force(function(body, time)
  local gust = 1 + math.sin(1.7 * time + 0.3 * body.pos.x + 0.2 * body.pos.y)
  return (vec3(0.2, 0, -0.5) * params.wind * gust - body.vel) * 0.5 * mass
end)

local function throw(from, dir)
  state.thrown = state.thrown + 1
  spawn { pos = from, vel = dir * 25, radius = 2, mass = math.min(state.thrown ^ 4, 200) / 2, color = "steelblue", tag = "ball" }
end

function init() state.thrown, state.torn = 0, 0 end
function on_click(_, from, dir) throw(from + dir * 10, dir) end
function on_break() state.torn = state.torn + 1 end

function update()
  if stats().frame % 180 == 90 then throw(vec3(math.random(-4, 4), 3, 14), vec3(0, 0, -1)) end
  for body in bodies("ball") do
    if body.pos.y < -100 then body:remove() end
  end
  hud(("balls thrown %d\nthreads torn %d"):format(state.thrown, state.torn))
end
