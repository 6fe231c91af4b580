-- Newton's cradle: as many balls fly out as swing in.
-- That keeps both momentum and energy. Lift two or three, or lower the restitution until all five swing as one.

param("lifted", 1, { min = 1, max = 4, step = 1, help = "How many balls are let go" })
param("angle", 40, { min = 5, max = 70, help = "From how far, in degrees" })
param("restitution", 1, { min = 0, max = 1, help = "Steel has about 0.95" })

local count, length, gravity = 5, 8, 30
local rails = { vec3(0, 0, -3), vec3(0, 0, 3) }

world { boundary = "open", gravity = { 0, -gravity, 0 } }
response { restitution = params.restitution }
camera { position = { 7, 5, 26 }, target = { 0.5, -4, 0 }, fov = 38 }
look { shape = "spheres" }

local balls = {}
for i = 1, count do
  local pivot = vec3((i - (count + 1) / 2) * 2.0005, 0, 0) -- a hair apart, so that each hit is between two balls
  local angle = i <= params.lifted and math.rad(params.angle) or 0
  local pos = pivot + vec3(-math.sin(angle), -math.cos(angle), 0) * length
  -- With the params in its data, a ball is hung anew when they change.
  local data = { pivot = pivot, lifted = params.lifted, angle = params.angle }
  local color = i <= params.lifted and "gold" or "white"
  balls[i] = spawn { pos = pos, radius = 1, color = color, tag = "ball", data = data }
  for _, rail in ipairs(rails) do link { balls[i], pivot + rail, color = "wheat" } end
end

local function start_measuring() state.fastest = 0 end
init, on_reload = start_measuring, start_measuring

function update()
  for _, rail in ipairs(rails) do draw.line(rail - vec3(5.5, 0, 0), rail + vec3(5.5, 0, 0), "peru", 7) end
  local speed = balls[count].vel:length()
  local theory = math.sqrt(2 * gravity * length * (1 - math.cos(math.rad(params.angle))))
  state.fastest = math.max(state.fastest, speed)
  hud(("top speed of the last ball\nmeasured %.3f\ntheory without loss %.3f"):format(state.fastest, theory))
  plot("last ball's speed", speed)
  plot("last ball's speed, top in theory", theory)
end
