-- A gas whose atoms all start at one speed, until collisions spread them into the Maxwell-Boltzmann distribution.
-- Watch the one colour part into slow blue and fast yellow, and the one tall bar melt into the curve.

param("count", 3000, { min = 100, max = 20000, step = 1, help = "How many atoms" })
param("speed", 4, { min = 0.5, max = 20, help = "The speed that all start with" })
param("radius", 0.3, { min = 0.05, max = 0.6, help = "Smaller atoms meet less often, so the change takes longer" })

local scale = (params.count / 3000) ^ (1 / 3)
world { size = vec3(36, 24, 30) * scale }
camera { position = vec3(14, 15, 64) * scale, target = vec3(-8, -2, 0) * scale, fov = 40 }
look { shape = "spheres" }
field { count = params.count, radius = params.radius, dispersion = params.speed }

-- The histogram has a bar for each colour.
local colors = { "#2b3fd6", "#2f6df0", "#33a1f5", "#58d0e0", "#c58af0", "#f2609e", "#ff7a4d", "#ffae34", "#ffe14d", "#ffffd0" }
local bar_width = params.speed / 4.5

local function bar_of(atom) return math.min(math.floor(atom.vel:length() / bar_width) + 1, #colors) end

local function paint(atom) atom.color = colors[bar_of(atom)] end

-- The share of atoms that Maxwell and Boltzmann put between two speeds.
local function maxwell(from, to, kT)
  local share, dv = 0, (to - from) / 20
  for v = from + dv / 2, to, dv do
    share = share + math.sqrt(2 / math.pi / kT ^ 3) * v * v * math.exp(-v * v / (2 * kT)) * dv
  end
  return share
end

local function measure()
  local counts, speeds = {}, 0
  for atom in bodies() do
    local bar = bar_of(atom)
    counts[bar], speeds = (counts[bar] or 0) + 1, speeds + atom.vel:length()
  end
  local kT = 2 * stats().kinetic_energy / (3 * params.count)
  local mean, theory = speeds / params.count, math.sqrt(8 * kT / math.pi)
  local lines = { ("mean speed %.3f, theory %.3f"):format(mean, theory), "speed: share of atoms (theory)" }
  for bar = 1, #colors do
    local from = (bar - 1) * bar_width
    local share = (counts[bar] or 0) / params.count
    local expected = maxwell(from, from + (bar < #colors and 1 or 8) * bar_width, kT)
    local blocks = ("█"):rep(math.min(math.floor(share * 70 + 0.5), 20))
    lines[#lines + 1] = ("%.1f+: %.2f (%.2f) %s"):format(from, share, expected, blocks)
  end
  state.report = table.concat(lines, "\n")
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
