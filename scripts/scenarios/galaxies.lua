-- Two galaxies pass each other, and their tides draw out a bridge and long tails of stars.
-- A disc that turns with the orbit is torn apart. Tick retrograde to turn the blue one the other way, and it hardly suffers.

param("stars", 8000, { min = 200, max = 100000, step = 1, help = "In each galaxy" })
param("closest", 14, { min = 4, max = 40, help = "How near the two cores come" })
param("retrograde", false, { help = "The blue galaxy turns against the orbit" })

local mass, disc, apart = 500, 9, 50
world { boundary = "open", dt = 1 / 80 }
response { kind = "ignore" }
camera { position = { 0, 105, 45 }, target = { 0, 0, 0 }, fov = 42 }
look { shape = "spheres", least_size = 2, sky = false }

-- The cores fall towards each other from far away, on a parabola. The stars are too light to pull on anything.
local speed = math.sqrt(4 * mass / apart)
local across = speed * math.sqrt(params.closest / apart)
local cores = {}
for name, side in pairs { gold = 1, blue = -1 } do
  cores[name] = spawn {
    pos = vec3(apart / 2, 0, 0) * side, vel = vec3(-math.sqrt(speed ^ 2 - across ^ 2), 0, -across) * side / 2,
    mass = mass, radius = 2, attracts = true, glow = true, color = side == 1 and "#ffe2a8" or "#cfe0ff",
  }
  field {
    count = params.stars, shape = "ring", orbit = cores[name], inner = 4.4, size = { 2 * disc, 0.6, 2 * disc },
    radius = 0.04, mass = 1e-9, tag = name,
  }
end
local tints = { gold = vec3(1, 0.5, 0.15), blue = vec3(0.25, 0.5, 1) }

-- Which way a star goes round; 0 for a new one, which is painted white at the core and tinted at the rim.
attribute("sense", 0)
local senses = { gold = 1, blue = params.retrograde and -1 or 1 }
local function prepare()
  for name, core in pairs(cores) do
    each(function(star)
      if star.sense == 0 then
        local rim = math.min((star.pos - core.pos):length() / disc, 1)
        star.color, star.sense = tints[name] * rim + vec3(0.99, 0.99, 0.99) * (1 - rim), 1
      end
      if star.sense ~= senses[name] then star.vel, star.sense = core.vel * 2 - star.vel, senses[name] end
    end, name)
  end
end
init, on_reload = prepare, prepare

function update()
  for name, core in pairs(cores) do
    state[name] = sum(function(star) return (star.pos - core.pos):length() > 2 * disc and 1 or 0 end, name) / params.stars
    plot(name .. " stars drawn out", state[name])
  end
  hud(("drawn out: %.0f%% of the gold stars, %.0f%% of the blue"):format(100 * state.gold, 100 * state.blue))
end
