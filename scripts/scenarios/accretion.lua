-- A disc of rubble around a star gathers into a few planets.
-- Every body pulls on every other, and those that touch merge. The large ones grow fastest.

param("count", 900, { min = 100, max = 5000, step = 1, help = "Above 1,000, gravity is approximated by a tree" })
param("disc_mass", 40, { min = 1, max = 300, help = "The star's is 2,000; a heavy disc throws its planets about" })
param("stirring", 0.3, { min = 0, max = 3, help = "Random speed on top of the circular orbits" })

world { boundary = "open", self_gravity = true }
response { kind = "merge", friction = 0.5 } -- friction lets a glancing merger set the new body spinning
camera { position = { 0, 42, 51 }, target = { 0, -4, 0 }, fov = 38 }
look { shape = "spheres", sky = false }

local seed_mass = params.disc_mass / params.count
local star = spawn { radius = 2.6, mass = 2000, attracts = true, glow = true, color = "#ffe95c" }
field {
  count = params.count, shape = "ring", orbit = star, inner = 16, size = { 54, 1.2, 54 },
  radius = 0.22 * (900 / params.count) ^ (1 / 3), mass = seed_mass, dispersion = params.stirring, color = "#dfe8f7", tag = "rubble",
}

-- One colour for each doubling of mass.
local colors = { "#ffe0a8", "#f0a35e", "#f2703f", "#e8508a", "#9f7bff", "#4fb3ff", "#5fe8b5" }

function on_collision(survivor)
  if survivor == star or not survivor.alive then return end -- it may have merged again in the same step
  local doublings = math.floor(math.log(survivor.mass / seed_mass) / math.log(2) + 0.5)
  survivor.color = colors[math.max(1, math.min(doublings, #colors))]
end

-- A merger turns some of the orbits' angular momentum into spin.
local function measure()
  local mass, turning, largest = 0, 0, 0
  for body in bodies() do
    mass = mass + body.mass
    turning = turning + body.mass * (body.pos:cross(body.vel).y + 0.4 * body.radius ^ 2 * body.spin.y)
    if body ~= star then largest = math.max(largest, body.mass / seed_mass) end
  end
  return { mass = mass, turning = turning, largest = largest }
end

local function start_measuring()
  state.start = measure()
  state.now = state.start
end
init, on_reload = start_measuring, start_measuring

function update()
  if stats().frame % 10 == 0 then state.now = measure() end
  local now, start = state.now, state.start
  hud(("%d bodies\nthe largest is made of %.0f"):format(stats().bodies - 1, now.largest))
  hud(("mass kept %.2f%%\nangular momentum kept %.2f%%"):format(100 * now.mass / start.mass, 100 * now.turning / start.turning))
  plot("bodies", stats().bodies - 1)
  plot("angular momentum kept", now.turning / start.turning)
end
