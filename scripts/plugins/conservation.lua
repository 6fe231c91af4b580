-- Plots how far energy and momentum have drifted since the start.
-- Energy is kinetic, plus the potential of uniform gravity and of the bodies that attract.

local pairs_per_frame, most_pairs = 2000, 500000

-- What changes seldom: the total mass, and which bodies attract.
local function take_census(space, count)
  local census = { count = count, mass = 0, attractors = {}, self_gravity = space.self_gravity }
  for body in bodies() do
    census.mass = census.mass + body.mass
    if space.self_gravity or body.attracts then table.insert(census.attractors, body) end
  end
  census.pairs = #census.attractors * count
  return census
end

local function binding_energy(space, attractors)
  local sum, sources = 0, {}
  for i, source in ipairs(attractors) do sources[i] = { body = source, pos = source.pos, mass = source.mass } end
  for body in bodies() do
    local pos, share = body.pos, (space.self_gravity or body.attracts) and 0.5 or 1 -- two attractors meet twice
    for _, source in ipairs(sources) do
      local distance = (pos - source.pos):length()
      if distance > 0 then sum = sum + share * body.mass * source.mass / distance end
    end
  end
  return space.G * sum
end

---@return table hooks
return function()
  local census, warned

  local function measure(is_last)
    local now, space = stats(), world()
    if not census or census.count ~= now.bodies or census.self_gravity ~= space.self_gravity then
      census = take_census(space, now.bodies)
    end
    local potential = -census.mass * space.gravity:dot(now.center_of_mass)
    if census.pairs > most_pairs then
      if not warned then print("conservation: too many bodies attract, so their potential energy is left out") end
      warned = true
    elseif census.pairs > 0 then
      if state.conservation and not is_last and now.frame % math.ceil(census.pairs / pairs_per_frame) ~= 0 then return end
      potential = potential - binding_energy(space, census.attractors)
    end

    -- The drifts are shares of the largest amounts seen, as the totals themselves may well be zero.
    state.conservation = state.conservation or { energy = now.kinetic_energy + potential, momentum = now.momentum, scale = 0, most = 0 }
    local start = state.conservation
    start.most = math.max(start.most, now.kinetic_energy)
    start.scale = math.max(start.most, math.abs(start.energy))
    local momentum_scale = math.sqrt(2 * census.mass * start.most)
    plot("energy_drift", start.scale > 0 and (now.kinetic_energy + potential - start.energy) / start.scale or 0)
    plot("momentum_drift", momentum_scale > 0 and (now.momentum - start.momentum):length() / momentum_scale or 0)
  end

  return { update = function() measure(false) end, finish = function() measure(true) end }
end
