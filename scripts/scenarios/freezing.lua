-- A liquid of Lennard-Jones atoms cools, and freezes into crystals.
-- Colour shows how nearly an atom's neighbours form a hexagon. Watch the crystals grow and meet, then warm them until they melt.

param("temperature", 0.25, { min = 0.05, max = 1.5, help = "Of the surroundings; raise it to melt the crystals" })
param("count", 2400, { min = 200, max = 20000, step = 1, help = "How many atoms" })

local density, start = 0.82, 1.2
local height = math.sqrt(params.count / density / 1.5)
world { flat = true, size = { 1.5 * height, height }, boundary = "wrap", dt = 0.01 }
look { shape = "spheres", color_by = "order", sky = false }
use("lennard_jones", { shift = true })
attribute("order", 0)
field { count = params.count, radius = 0.48, dispersion = math.sqrt(start) }

-- In a hexagon all six neighbours lie at the same angle, once that is multiplied by six.
local function find_order(atom)
  local total, count = vec3(), 0
  for _, offset in atom:near(1.5) do
    local angle = 6 * math.atan2(offset.y, offset.x)
    total, count = total + vec3(math.cos(angle), math.sin(angle), 0), count + 1
  end
  atom.order = atom.order + 0.2 * (total:length() / math.max(count, 6) - atom.order) -- a mean over time, against flicker
end

function update(dt)
  local now = stats()
  local temperature = now.kinetic_energy / now.bodies -- in a plane, an atom's mean kinetic energy
  local scale = math.sqrt(1 + dt / 4 * (params.temperature / temperature - 1))
  each(function(atom) atom.vel = atom.vel * scale end)

  if now.frame % 5 == 0 then
    each(find_order)
    state.frozen = sum(function(atom) return atom.order > 0.8 and 1 or 0 end) / now.bodies
    plot("temperature", temperature)
    plot("share in crystals", state.frozen)
  end
  hud(("temperature %.2f\n%.0f%% of the atoms are in crystals"):format(temperature, 100 * state.frozen))
end
