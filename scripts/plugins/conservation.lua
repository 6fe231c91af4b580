-- Plots how far energy and momentum have drifted since the start.
-- Energy is kinetic, plus that of potentials, springs, attraction and uniform gravity.

---@return table hooks
return function()
  local function measure()
    local now, stored = stats(), potential_energy()
    local mass = sum(function(body) return body.mass end)

    -- The drifts are shares of the largest amounts seen, as the totals themselves may well be zero.
    state.conservation = state.conservation or { energy = now.kinetic_energy + stored, momentum = now.momentum, most = 0 }
    local start = state.conservation
    start.most = math.max(start.most, now.kinetic_energy)
    local energy_scale = math.max(start.most, math.abs(start.energy))
    local momentum_scale = math.sqrt(2 * mass * start.most)
    plot("energy_drift", energy_scale > 0 and (now.kinetic_energy + stored - start.energy) / energy_scale or 0)
    plot("momentum_drift", momentum_scale > 0 and (now.momentum - start.momentum):length() / momentum_scale or 0)
  end

  -- With many bodies that all attract, the energy costs more than a step does.
  local function update()
    local now = stats()
    if not state.conservation or not world().self_gravity or now.frame % math.ceil(now.bodies / 200) == 0 then measure() end
  end
  return { update = update, finish = measure }
end
