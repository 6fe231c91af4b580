-- Two streams of boulders meet head on and grind each other to gravel.
-- A rock that is hit hard enough is replaced by its pieces in on_collision. They keep its mass and momentum, and add no energy.

param("strength", 1.5, { min = 0.1, max = 50, help = "The energy, for each unit of its mass, that breaks a rock" })
param("speed", 6, { min = 1, max = 20, help = "Of each stream" })
param("smallest", 0.75, { min = 0.5, max = 3, help = "Rocks below this radius do not break" })

local restitution = 0.5

world { size = { 90, 36, 44 }, boundary = "wrap" }
response { restitution = restitution }
camera { position = { 10, 20, 66 }, target = { -4, -1, 0 }, fov = 42 }

for i, color in ipairs { "#e08a4c", "#8fbfe8" } do
  local side = i == 1 and -1 or 1
  field {
    count = 24, center = { 22 * side, 0, 0 }, size = { 40, 22, 24 }, radius = { 1.6, 3 }, density = 1,
    velocity = { -params.speed * side, 0, 0 }, dispersion = 0.4, spin = 0.4, color = color,
  }
end

local function random_vector() return vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) end

-- Eight pieces of random sizes, near the corners of a cube, fly apart with the given energy.
local function shatter(rock, energy)
  local pieces, total, middle = {}, 0, vec3(0, 0, 0)
  for i = 0, 7 do
    local corner = vec3(i % 2 - 0.5, math.floor(i / 2) % 2 - 0.5, math.floor(i / 4) - 0.5)
    local piece = { weight = 0.1 + math.random() ^ 2, offset = (corner + random_vector() * 0.4) * rock.radius }
    pieces[i + 1], total, middle = piece, total + piece.weight, middle + piece.offset * piece.weight
  end
  local inertia = 0
  for _, piece in ipairs(pieces) do
    piece.share, piece.offset = piece.weight / total, piece.offset - middle / total
    inertia = inertia + rock.mass * piece.share * piece.offset:dot(piece.offset)
  end
  local expansion = math.sqrt(2 * energy / inertia)
  rock:remove()
  for _, piece in ipairs(pieces) do
    spawn {
      pos = rock.pos + piece.offset, vel = rock.vel + piece.offset * expansion, spin = rock.spin,
      mass = rock.mass * piece.share, radius = rock.radius * piece.share ^ (1 / 3), color = rock.color,
    }
  end
end

-- Each rock takes half of the energy that the hit has lost, and half of that throws its pieces apart.
function on_collision(a, b, hit)
  local absorbed = hit.impulse * hit.speed * (1 - restitution) / 4
  for _, rock in ipairs { a, b } do
    if rock.radius > params.smallest and absorbed > params.strength * rock.mass then shatter(rock, absorbed / 2) end
  end
end

local function start_measuring() state.start = { energy = stats().kinetic_energy, momentum = stats().momentum } end
init, on_reload = start_measuring, start_measuring

function update()
  local now, start = stats(), state.start
  hud(("%d rocks\n%.0f%% of the energy left"):format(now.bodies, 100 * now.kinetic_energy / start.energy))
  hud(("momentum %.3f\ntheory %.3f"):format(now.momentum.x, start.momentum.x))
  plot("rocks", now.bodies)
  plot("momentum", now.momentum.x)
  plot("momentum, theory", start.momentum.x)
end
