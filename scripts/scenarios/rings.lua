-- A thick cloud of ice around a planet settles into thin rings.
-- Hits take away up-and-down motion but not angular momentum. The harder a hit, the less the ice bounces, by Bridges' law.

param("count", 7500, { min = 300, max = 15000, step = 1, help = "More ice collides more, and flattens sooner" })
param("thickness", 4, { min = 2, max = 10, help = "Of the cloud at the start" })
param("elastic", false, { help = "Ice that loses nothing never settles" })

local planet_mass = 2000

-- Speeds are in cm/s.
local function bridges(speed) return math.min(1, 0.32 * speed ^ -0.234) end

world { boundary = "open" }
response { restitution = params.elastic and 1 or bridges }
camera { position = { 0, 24, 70 }, target = { 0, -2, 0 }, fov = 36 }
look { shape = "spheres" }

local planet = spawn { radius = 8, mass = planet_mass, fixed = true, attracts = true, color = "#e3c28b" }
local bands = { { 12, 16, "#d19a66" }, { 16, 20, "#fff0d6" }, { 24, 27, "#a9cdf0" } }
for i, band in ipairs(bands) do
  field {
    count = math.floor((params.count + i - 1) / #bands), shape = "ring", orbit = planet,
    inner = 2 * band[1], size = { 2 * band[2], params.thickness, 2 * band[2] },
    radius = { 0.14, 0.24 }, dispersion = 0.1, color = band[3], tag = "ice",
  }
end

local function measure()
  local heights, speeds = 0, 0
  for ice in bodies("ice") do
    local pos = ice.pos
    heights = heights + pos.y ^ 2
    speeds = speeds + ice.vel:length() / math.sqrt(planet_mass / pos:length())
  end
  state.height, state.kepler = math.sqrt(heights / params.count), speeds / params.count
  plot("height", state.height)
  plot("speed over Kepler's", state.kepler)
end

function on_collision(a, b, hit)
  if a == planet or b == planet or hit.speed == 0 then return end
  state.last_hit = { speed = hit.speed, restitution = hit.impulse * (1 / a.mass + 1 / b.mass) / hit.speed - 1 }
end

function update()
  if stats().frame % 30 == 0 then
    measure()
    state.shown = state.last_hit
  end
  hud(("height above the plane %.2f\norbital speed %.3f of Kepler's"):format(state.height, state.kepler))
  local hit = state.shown
  if hit then hud(("a hit at %.2f cm/s\nrestitution %.3f, Bridges %.3f"):format(hit.speed, hit.restitution, bridges(hit.speed))) end
end
