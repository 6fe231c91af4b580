-- Birds that see only their neighbours gather into flocks, and part around a hawk.
-- Colour shows the heading. Watch the confetti turn into streams of one colour, and lower the alignment to undo that.

param("count", 5000, { min = 100, max = 50000, step = 1, help = "How many birds" })
param("fear", 60, { min = 0, max = 200, help = "How hard the birds turn away from the hawk" })

local size = vec3(120, 70, 50) * (params.count / 5000) ^ (1 / 3)
world { size = size, boundary = "wrap" }
response { kind = "ignore" }
camera { position = size * vec3(0, 0.2, 3.2), target = { 0, 0, 0 }, fov = 38 }
look { shape = "spheres", sky = "#101828", box = false }
use("flock", { tag = "bird", sight = 5, speed = 12, cohesion = 3, alignment = 3, separation = 4 })
field { count = params.count, radius = 0.36, dispersion = 6, tag = "bird" }
local hawk = spawn { radius = 1.2, vel = { 15, 0, 0 }, color = "white", label = "hawk" }

function update(dt)
  local prey = vec3()
  for _, offset in hawk:near(15) do prey = prey + offset end
  hawk.vel = (hawk.vel + prey:normalize() * 20 * dt):normalize() * 15

  each(function(bird)
    local away = bird.pos - hawk.pos
    if away:length() < 12 then bird.vel = bird.vel + away:normalize() * params.fear * dt end
    bird.color = bird.vel:normalize() * 0.42 + vec3(0.57, 0.57, 0.57)
  end, "bird")

  -- It is 0 while the birds fly every way, and 1 once all fly the same way.
  state.order = sum(function(bird) return bird.vel:normalize() end, "bird"):length() / params.count
  plot("order", state.order)
end
