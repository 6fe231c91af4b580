-- Galperin's billiard: two balls and a wall count out the digits of pi.
-- Each round makes the large ball 100 times as heavy, and gives one more digit.
-- Each hit adds a dot that shows the two velocities. Energy keeps the dots on a circle, and they go round it in equal steps.

param("digits", 4, { min = 1, max = 4, step = 1, help = "After this many it starts again" })
param("speed", 5, { min = 0.5, max = 10, help = "Of the large ball" })

local track, centre, circle = -5.4, vec3(0, 1.6, 0), 4.6

world { flat = true, size = { 22, 14 } }
look { shape = "spheres", sky = "#0e1420", box = false }

local small = spawn { radius = 0.7, color = "deepskyblue" }
local large = spawn { radius = 1.5, color = "orange" }

local function begin_round(digits)
  for dot in bodies("dot") do dot:remove() end
  small.pos, small.vel = { -9, track, 0 }, { 0, 0, 0 }
  large.pos, large.vel, large.mass = { -3, track, 0 }, { -params.speed, 0, 0 }, 100 ^ (digits - 1)
  state.digits, state.speed, state.hits[digits] = digits, params.speed, 0
  state.large_momentum, state.small_momentum = -large.mass * params.speed, 0
end

function init()
  state.hits = {}
  begin_round(1)
end

-- A step can hold thousands of hits, so the momenta at each are added up from the impulses.
local function count_hit(on_large, on_small, color)
  state.hits[state.digits] = state.hits[state.digits] + 1
  state.large_momentum, state.small_momentum = state.large_momentum + on_large, state.small_momentum + on_small
  local point = vec3(state.large_momentum / large.mass, state.small_momentum / math.sqrt(large.mass), 0) / state.speed
  spawn { pos = centre + point * circle, radius = 0.36 / state.digits, fixed = true, color = color, tag = "dot" }
end

function on_collision(a, b, hit) count_hit(hit.impulse, -hit.impulse, "orange") end

function on_wall(ball, hit)
  if ball == small then
    count_hit(0, hit.impulse, "deepskyblue")
  else
    begin_round(state.digits < params.digits and state.digits + 1 or 1)
  end
end

local function theory(digits) return math.floor(math.pi * 10 ^ (digits - 1)) end

function update()
  draw.line({ -11.1, -7 }, { -11.1, -2 }, "silver", 6)
  draw.circle(centre, circle, "slategray")
  draw.text(state.hits[state.digits] .. " hits", { at = centre, size = 40 })
  for digits, hits in ipairs(state.hits) do hud(("mass %d: %d hits, theory %d"):format(100 ^ (digits - 1), hits, theory(digits))) end
  plot("hits", state.hits[state.digits])
  plot("hits, theory", theory(state.digits))
end
