-- A gas whose atoms all start at one speed, until collisions spread them into the Maxwell-Boltzmann distribution.
-- Watch the one colour part into slow blue and fast yellow, and the one tall bar melt into the curve.

param("count", 3000, { min = 100, max = 20000, step = 1, help = "How many atoms" })
param("speed", 4, { min = 0.5, max = 20, help = "The speed that all start with" })
param("radius", 0.3, { min = 0.05, max = 0.6, help = "Smaller atoms meet less often, so the change takes longer" })

local scale = (params.count / 3000) ^ (1 / 3)
world { size = vec3(36, 24, 30) * scale }
camera { position = vec3(22, 15, 60) * scale, target = vec3(0, -1, 0) * scale, fov = 40 }
look { shape = "spheres" }
field { count = params.count, radius = params.radius, dispersion = params.speed }

-- From slow to fast.
local colors = { "#2b3fd6", "#2f6df0", "#33a1f5", "#58d0e0", "#c58af0", "#f2609e", "#ff7a4d", "#ffae34", "#ffe14d", "#ffffd0" }

local function paint(atom) atom.color = colors[math.min(math.floor(4.5 * atom.vel:length() / params.speed) + 1, #colors)] end

local function measure()
  local speeds, sum = {}, 0
  for atom in bodies() do
    speeds[#speeds + 1] = atom.vel:length()
    sum = sum + speeds[#speeds]
  end
  local kT = 2 * stats().kinetic_energy / (3 * #speeds)
  local function maxwell(v) return math.sqrt(2 / math.pi / kT ^ 3) * v * v * math.exp(-v * v / (2 * kT)) end
  histogram("speed", speeds, { bins = 27, range = { 0, 2.6 * params.speed }, theory = maxwell })

  local mean, theory = sum / #speeds, math.sqrt(8 * kT / math.pi)
  state.report = ("mean speed %.3f, theory %.3f"):format(mean, theory)
  plot("mean speed", mean)
  plot("mean speed, theory", theory)
end

-- New atoms, also those that a changed param makes, keep their random directions and get the one speed.
local function level_speeds()
  for atom in bodies() do
    if not atom.color then atom.vel = atom.vel:normalize() * params.speed end
    paint(atom)
  end
end
init, on_reload = level_speeds, level_speeds

-- Only a collision changes an atom's speed.
function on_collision(a, b)
  paint(a)
  paint(b)
end

function update()
  if stats().frame % 10 == 0 then measure() end
  hud(state.report)
end
