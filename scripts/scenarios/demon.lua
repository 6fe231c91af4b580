-- Maxwell's demon keeps a door in a wall, and lets only fast atoms go right and only slow ones go left.
-- It does no work, yet one side grows hot and the other cold. Send it away, and they even out again.

param("demon", true, { help = "Without it the door stands open" })
param("door", 12, { min = 2, max = 24, help = "Its width" })

local count, width, height, limit = 400, 48, 26, 9
world { flat = true, size = { width, height } }
look { shape = "spheres", flashes = false, sky = "#0b0e16" }

for _, side in ipairs { -1, 1 } do
  wall { shape = "line", from = { 0, side * params.door / 2 }, to = { 0, side * height / 2 }, radius = 0.3 }
end
wall { shape = "line", from = { 0, -params.door / 2 }, to = { 0, params.door / 2 }, color = "#7dffa0", material = "door" }
response { between = { "welcome", "door" }, kind = "ignore" }
field { count = count, radius = 0.25, dispersion = 6 }

local function judge(atom)
  local fast = atom.vel:length() > limit
  atom.color = fast and "#ff6b4a" or "#4aa3ff"
  if math.abs(atom.pos.x) < 0.999 * atom.radius then return end -- it is in the doorway, and may go on
  atom.material = (not params.demon or fast == (atom.pos.x < 0)) and "welcome" or nil
end

-- In two dimensions kT is the mean kinetic energy.
local function temperature(side)
  local atoms = sum(function(atom) return atom.pos.x * side > 0 and 1 or 0 end)
  return sum(function(atom) return atom.pos.x * side > 0 and atom.vel:dot(atom.vel) / 2 or 0 end) / math.max(atoms, 1)
end

function update()
  for atom in bodies() do judge(atom) end
  state.left, state.right = temperature(-1), temperature(1)
  plot("temperature, left", state.left)
  plot("temperature, right", state.right)
  draw.text(("%.0f°"):format(state.left), { at = { -width / 4, height / 2 + 1.5 }, size = 28 })
  draw.text(("%.0f°"):format(state.right), { at = { width / 4, height / 2 + 1.5 }, size = 28 })
end
