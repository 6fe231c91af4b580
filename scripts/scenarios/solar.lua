-- The Sun, its planets and a comet, in metres, kilograms and seconds.
-- Each planet's first orbit adds a point to Kepler's third law. Zoom out, or set the view, to see the giants.

param("view", "inner", { choices = { "inner", "outer" }, help = "The outer planets need longer steps to be watched" })

local G, AU, day, sun_mass = 6.6743e-11, 1.495978707e11, 86400, 1.98841e30
local year, inner = 365.25 * day, params.view == "inner"

world { boundary = "open", G = G, dt = inner and day / 2 or 4 * day, pace = inner and 60 * day or 4 * year }
camera { position = vec3(0, 4.4, 3.4) * (inner and AU or 18 * AU), target = { 0, 0, 0 }, fov = 36 }
look { shape = "spheres", trails = inner and 24 or 250, least_size = 9 }

local sun = spawn { label = "Sun", mass = sun_mass, radius = 6.957e8, attracts = true, glow = true }

-- The semi-major axis is in AU, e is the eccentricity, and the tilt is in degrees.
local planets = {
  { name = "Mercury", mass = 3.301e23, radius = 2.440e6, axis = 0.3871, e = 0.2056, tilt = 7.0, color = "#c9beb4" },
  { name = "Venus", mass = 4.867e24, radius = 6.052e6, axis = 0.7233, e = 0.0068, tilt = 3.4, color = "#f5deb3" },
  { name = "Earth", mass = 5.972e24, radius = 6.371e6, axis = 1.0000, e = 0.0167, tilt = 0.0, color = "#6fb4ff" },
  { name = "Mars", mass = 6.417e23, radius = 3.390e6, axis = 1.5237, e = 0.0934, tilt = 1.9, color = "#ff8a5c" },
  { name = "Encke's comet", mass = 1e13, radius = 2.4e3, axis = 2.215, e = 0.848, tilt = 11.8, color = "#9dffd8" },
  { name = "Jupiter", mass = 1.898e27, radius = 6.991e7, axis = 5.203, e = 0.0484, tilt = 1.3, color = "#e8c29a" },
  { name = "Saturn", mass = 5.683e26, radius = 5.823e7, axis = 9.537, e = 0.0539, tilt = 2.5, color = "#f0e0a8" },
  { name = "Uranus", mass = 8.681e25, radius = 2.536e7, axis = 19.19, e = 0.0473, tilt = 0.8, color = "#a8ecf0" },
  { name = "Neptune", mass = 1.024e26, radius = 2.462e7, axis = 30.07, e = 0.0086, tilt = 1.8, color = "#7f9dff" },
}

for i, p in ipairs(planets) do
  -- Each starts where it is nearest to the Sun. Those directions are made up.
  local out, up, nearest = vec3(math.cos(2.4 * i), 0, math.sin(2.4 * i)), vec3(0, 1, 0), p.axis * AU * (1 - p.e)
  local ahead = up:cross(out) * math.cos(math.rad(p.tilt)) + up * math.sin(math.rad(p.tilt))
  spawn {
    label = p.name, tag = "planet", mass = p.mass, radius = p.radius, color = p.color, attracts = true,
    pos = out * nearest, vel = ahead * math.sqrt(G * (sun_mass + p.mass) * (1 + p.e) / nearest), data = { axis = p.axis, ahead = ahead },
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
