-- 5,000 tumbling asteroids: change the restitution, save, and the same rocks bounce differently.

param("restitution", 1, { min = 0, max = 1, help = "At 1 they bounce for ever; at 0.2 the field soon calms down" })
param("count", 5000, { min = 1, max = 100000, step = 1, help = "How many asteroids" })
param("speed", 3, { min = 0, max = 20, help = "How fast the small ones start" })

response { restitution = params.restitution }

-- More asteroids get more room, so that the crowding stays the same.
local scale = math.max(params.count / 5000, 0.1) ^ (1 / 3)
world { size = vec3(96, 13, 96) * scale }
camera { position = vec3(41, 16, 54) * scale, target = vec3(2, -4, 4) * scale, fov = 48 }

-- The largest go in first, while there is room for them.
local boulders = math.floor(params.count / 200)
local rocks = math.floor(params.count / 12)
local pebbles = params.count - boulders - rocks
field { count = boulders, radius = { 1.3, 3 }, density = 1, dispersion = params.speed / 8, spin = 0.2 }
field { count = rocks, radius = { 0.5, 1.05 }, density = 1, dispersion = params.speed / 3, spin = 0.6 }
field { count = pebbles, radius = { 0.17, 0.38 }, density = 1, dispersion = params.speed, spin = 1.2 }

-- Click an asteroid, then press K to kick it through the others.
local chosen, away

function on_click(body, _, dir) chosen, away = body, dir end

function on_key(key, down)
  if key == "k" and down and chosen and chosen.alive then chosen:push(away * chosen.mass * 25) end
end
