-- The Sun, its planets and a comet, in metres, kilograms and seconds.
-- Each planet's first orbit adds a point to Kepler's third law. Zoom out, or set the view, to see the giants.

param("view", "inner", { choices = { "inner", "outer" }, help = "The outer planets need longer steps to be watched" })

local G, AU, day, sun_mass = 6.6743e-11, 1.495978707e11, 86400, 1.98841e30
local year, inner = 365.25 * day, params.view == "inner"

world { boundary = "open", G = G, dt = inner and day / 2 or 4 * day, pace = inner and 60 * day or 4 * year }
camera { position = vec3(0, 4.4, 3.4) * (inner and AU or 18 * AU), target = { 0, 0, 0 }, fov = 36 }
look { shape = "spheres", trails = inner and 24 or 250, least_size = 9 }

local sun = spawn { label = "Sun", mass = sun_mass, radius = 6.957e8, attracts = true, glow = true }

-- Name, mass, radius, semi-major axis in AU, eccentricity, tilt in degrees, colour.
local planets = {
  { "Mercury", 3.301e23, 2.440e6, 0.3871, 0.2056, 7.0, "#c9beb4" },
  { "Venus", 4.867e24, 6.052e6, 0.7233, 0.0068, 3.4, "#f5deb3" },
  { "Earth", 5.972e24, 6.371e6, 1.0000, 0.0167, 0.0, "#6fb4ff" },
  { "Mars", 6.417e23, 3.390e6, 1.5237, 0.0934, 1.9, "#ff8a5c" },
  { "Encke's comet", 1e13, 2.4e3, 2.215, 0.848, 11.8, "#9dffd8" },
  { "Jupiter", 1.898e27, 6.991e7, 5.203, 0.0484, 1.3, "#e8c29a" },
  { "Saturn", 5.683e26, 5.823e7, 9.537, 0.0539, 2.5, "#f0e0a8" },
  { "Uranus", 8.681e25, 2.536e7, 19.19, 0.0473, 0.8, "#a8ecf0" },
  { "Neptune", 1.024e26, 2.462e7, 30.07, 0.0086, 1.8, "#7f9dff" },
}

for i, planet in ipairs(planets) do
  local name, mass, radius, axis, eccentricity, tilt, color = unpack(planet)
  -- Each starts where it is nearest to the Sun. Those directions are made up.
  local out, nearest = vec3(math.cos(2.4 * i), 0, math.sin(2.4 * i)), axis * AU * (1 - eccentricity)
  local up = vec3(0, 1, 0)
  local ahead = up:cross(out) * math.cos(math.rad(tilt)) + up * math.sin(math.rad(tilt))
  spawn {
    label = name, tag = "planet", mass = mass, radius = radius, color = color, attracts = true, data = { axis = axis, ahead = ahead },
    pos = out * nearest, vel = ahead * math.sqrt(G * (sun_mass + mass) * (1 + eccentricity) / nearest),
  }
end

local function plot_years(name, axis, years) plot(name, years, { x = axis, x_name = "AU", log = "xy" }) end

for i = 0, 50 do plot_years("years for an orbit", 0.3 * 1.1 ^ i, (0.3 * 1.1 ^ i) ^ 1.5) end

function update(dt)
  for planet in bodies("planet") do
    -- An orbit is over when the planet comes up to its start from behind.
    local data = planet.data
    local past = (planet.pos - sun.pos):dot(data.ahead)
    if not data.years and data.past and data.past < 0 and past >= 0 and stats().frame > 1 then
      data.years = (stats().time - dt * past / (past - data.past)) / year
      plot_years("years for an orbit, measured", data.axis, data.years)
    end
    data.past = past
  end
  draw.text(("%.2f years"):format(stats().time / year), { at = "bottom" })
end
