-- A piston squeezes a gas and lets it out again. Each atom that it meets comes back faster, so the gas heats.
-- Slowly done, the temperature keeps to the adiabatic curve both ways. Make the piston fast, and each cycle leaves heat behind.

param("speed", 0.6, { min = 0.1, max = 20, help = "Of the piston; the atoms start at about 8" })
param("squeeze", 3, { min = 1.2, max = 6, help = "The largest volume over the smallest" })

local count, radius, length, side = 1200, 0.2, 36, 14
world { size = { length, side, side } }
camera { position = { 36, 16, 42 }, target = { 3, -1, 0 }, fov = 40 }
look { shape = "spheres", color_by = "speed", flashes = false }
field { count = count, radius = radius, dispersion = 5 }

local piston = wall { shape = "plane", pos = { length / 2, 0, 0 }, normal = { -1, 0, 0 }, color = "#ffa62b", opacity = 0.5 }
local rod = wall { shape = "line", pos = piston.pos, from = { 1.1, 0, 0 }, to = { 30, 0, 0 }, radius = 1 }

local function temperature() return 2 * stats().kinetic_energy / (3 * count) end

-- Hard spheres keep T^(3/2) times their free volume, which here is Carnahan and Starling's.
local function free_volume()
  local volume = (piston.pos.x + length / 2 - 2 * radius) * (side - 2 * radius) ^ 2
  local packing = count * 4 / 3 * math.pi * radius ^ 3 / volume
  return volume * math.exp(-packing * (4 - 3 * packing) / (1 - packing) ^ 2)
end

function init() state.invariant, state.way = temperature() ^ 1.5 * free_volume(), -1 end

function update()
  local share = piston.pos.x / length + 0.5
  if share <= 1 / params.squeeze then state.way = 1 elseif share >= 1 then state.way = -1 end
  piston.vel, rod.vel = { state.way * params.speed, 0, 0 }, { state.way * params.speed, 0, 0 }

  state.theory = (state.invariant / free_volume()) ^ (2 / 3)
  plot("temperature", temperature())
  plot("temperature, adiabatic", state.theory)
  hud(("volume %.0f%%, temperature %.1f, adiabatic %.1f"):format(100 * share, temperature(), state.theory))
end
