-- A random scene for each seed, with all that a run can hold. What changes is in state, so it can be resumed.
param("kick", 2)
local function chance(p) return math.random() < p end
local function pick(...) return (select(math.random(select("#", ...)), ...)) end

local piles, wraps = chance(0.6), chance(0.3)
world { size = { 5, 9, 5 }, history = 100, flat = chance(0.15) }
if piles then
  world { gravity = { 0, -30, 0 } }
  response { restitution = pick(0, 0.2), wall_restitution = 0.1, friction = pick(0, 0.4), rolling = pick(0, 0.2, 0.2) }
else
  world { boundary = wraps and "wrap" or "reflect", self_gravity = chance(0.3) }
  collisions { rule = pick("swept", "swept", "classic"), range = chance(0.2) and 12 or nil }
  threads { collisions = { skip = pick(0, 0, 2) }, movement = { skip = pick(0, 0, 0, 1) } }
  if chance(0.3) then response { restitution = function(speed) return 1 / (1 + speed / 50) end } end
  if chance(0.3) then potential(function(r) return (2 - r) ^ 2 end, { range = 2 }) end
  if chance(0.3) then force(function(b, time) return -b.vel * (0.1 + time / 10) end) end
end
attribute("heat", 1, { merge = "sum" })
response { between = { "clay", "clay" }, kind = "merge" }

if chance(0.4) then wall { shape = "plane", normal = { pick(0, 0.1), 1, 0 }, pos = { 0, -4, 0 } } end
if chance(0.3) then wall { shape = "lathe", profile = { { 0, -3 }, { 1, -3 }, { 2, -2 } }, spin = { 0, pick(0, 1), 0 } } end
if chance(0.3) then wall { shape = "box", size = { 2, 0.2, 2 }, spin = { 0, 0, pick(0, 1) } } end
if chance(0.3) then wall { shape = "mesh", points = { { -2, -1, -2 }, { 0, -1, 2 }, { 2, -1.2, -2 } }, faces = { { 1, 2, 3 } } } end

local anchor = spawn { pos = { 0, 3.5, 0 }, radius = 0.3, label = "anchor", glow = true, data = { hits = 0 } }
if chance(0.5) then
  local last = anchor
  link { anchor, vec3(0, 4.2, 0) }
  for i = 1, 3 do
    local bead = spawn { pos = { 0.6 * i, 3.5, 0 }, radius = 0.2 }
    link { last, bead, kind = pick("rod", "rope"), breaks = pick(150, 1e6) }
    last = bead
  end
end
field { count = pick(4, 20), radius = { 0.25, 0.4 }, dispersion = 3, spin = 1, tag = "grain" }
field { count = pick(0, 6), radius = 0.25, dispersion = 3, material = "clay" }
local meddles = chance(0.6)

local Tally = {}
Tally.__index = Tally
function Tally:add(n) self.sum = self.sum + n end

function init()
  state.tally, state.met = setmetatable({ sum = 0 }, Tally), {}
end

function on_collision(a, b, hit)
  state.tally:add(hit.impulse)
  state.hit, state.met[a] = hit, not state.met[a] or nil
  if a.data then a.data.hits = a.data.hits + 1 end
  if b.alive then b.heat = b.heat + 1 end
end

function update()
  local frame = stats().frame
  plot("sum", state.tally.sum)
  if not meddles or frame % 17 ~= 0 then return end
  local first = next(state.met)
  if first and first.alive then first:push(vec3(params.kick, state.tally.sum % 1, 0)) end
  if state.last and chance(0.4) then state.last:remove() end
  local before = state.last
  state.last = spawn { pos = { math.random() - 0.5, 2, math.random() - 0.5 }, radius = 0.2, data = { hits = 0 } }
  if state.link then state.link:remove() end
  if before and before.alive then state.link = link { before, state.last, stiffness = 5 + before.data.hits } end
  if state.peg and chance(0.5) then state.peg:remove() end
  if chance(0.3) then state.peg = wall { shape = "sphere", pos = { math.random(), 1, 0 }, vel = { 0, -0.2, 0 } } end
  if state.peg then state.tally:add(state.peg.impulse.y + state.peg.pos.x) end
  if chance(0.2) then set("kick", math.random()) end
  if chance(0.2) then world { size = { 5 + math.random(), 9, 5 }, dt = pick(1 / 60, 1 / 50) } end
  if chance(0.2) then field { count = 2, radius = 0.2 } end
end
