-- Newton's cradle: as many balls fly out as swing in.
-- Nothing else keeps both momentum and energy. Lift two or three, or lower the restitution until all five swing as one.

param("lifted", 1, { min = 1, max = 4, step = 1, help = "How many balls are let go" })
param("angle", 40, { min = 5, max = 70, help = "From how far, in degrees" })
param("restitution", 1, { min = 0, max = 1, help = "Steel has about 0.95" })

local count, length, gravity, beads = 5, 8, 30, 70
local stiffness = 3000 -- a string is a spring, as stiff as the step allows

world { boundary = "open" }
response { restitution = params.restitution }
response { between = { "steel", "string" }, kind = "ignore" }
camera { position = { 2, -2, 26 }, target = { 0, -4, 0 }, fov = 32 }
look { shape = "spheres" }

local balls, strings = {}, {}
for i = 1, count do
  local pivot = vec3((i - (count + 1) / 2) * 2.0005, 0, 0) -- a hair apart, so that each hit is between two balls
  local angle = i <= params.lifted and math.rad(params.angle) or 0
  local stretched = length + gravity * math.cos(angle) / stiffness
  local pos = pivot + vec3(-math.sin(angle), -math.cos(angle), 0) * stretched
  -- With the params in its data, a ball is hung anew when they change.
  local data = { pivot = pivot, lifted = params.lifted, angle = params.angle }
  local color = i <= params.lifted and "gold" or "white"
  balls[i] = spawn { pos = pos, radius = 1, color = color, tag = "ball", material = "steel", data = data }
  strings[i] = {}
  for bead = 1, beads do
    strings[i][bead] = spawn { pos = pivot, radius = 0.05, fixed = true, color = "wheat", material = "string" }
  end
end

for x = -5, 5, 0.04 do spawn { pos = { x, 0, 0 }, radius = 0.25, fixed = true, color = "peru" } end -- the beam

local function start_measuring() state.fastest = 0 end
init, on_reload = start_measuring, start_measuring

function update(dt)
  for i, ball in ipairs(balls) do
    local pivot = ball.data.pivot
    local along = ball.pos - pivot
    local pull = vec3(0, -gravity, 0) - along:normalize() * stiffness * (along:length() - length)
    ball:push(pull * ball.mass * dt)
    along = along + ball.vel * dt -- where the step will leave it
    for bead, body in ipairs(strings[i]) do body.pos = pivot + along * (0.88 * bead / beads) end
  end
  local speed = balls[count].vel:length()
  local theory = math.sqrt(2 * gravity * length * (1 - math.cos(math.rad(params.angle))))
  state.fastest = math.max(state.fastest, speed)
  hud(("top speed of the last ball\nmeasured %.3f\ntheory without loss %.3f"):format(state.fastest, theory))
  plot("last ball's speed", speed)
  plot("last ball's speed, top in theory", theory)
end
