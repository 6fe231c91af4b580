-- Hard spheres of diameter 1 and mass 1 in a periodic box.
local trial = require("trial")
local fluid = {}

---Replaces the world with a fluid at kT = 1, and lets it forget the lattice that it starts on.
---@param count integer
---@param density number spheres in a unit of volume
---@return table stats
function fluid.prepare(count, density)
  trial.clear()
  world { size = (count / density) ^ (1 / 3), boundary = "wrap", dt = math.min(0.15, 0.5 / fluid.hit_rate(density)) }
  response { restitution = 1 }
  field { count = count, shape = "lattice", dispersion = 1 }
  local scale = math.sqrt(1.5 * count / stats().kinetic_energy)
  for sphere in bodies() do sphere.vel = sphere.vel * scale end
  return trial.wait(10)
end

---Carnahan and Starling's pair correlation at contact.
---@param density number
---@return number
function fluid.contact(density)
  local packing = math.pi * density / 6
  return (1 - packing / 2) / (1 - packing) ^ 3
end

---How often a sphere is hit, after Enskog.
---@param density number
---@return number
function fluid.hit_rate(density) return 4 * math.sqrt(math.pi) * density * fluid.contact(density) end

return fluid
