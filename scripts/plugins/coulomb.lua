-- Gives every body a charge. Like charges repel and unlike ones attract, with the energy k q₁ q₂ / r.
-- Within the larger body the force falls off as within a charged ball, so it is always finite. A merge adds the charges.

---@class CoulombOptions
---@field k? number Coulomb's constant
---@field screening? number The distance over which a plasma or a salt weakens the energy by a factor of e; 0 is none
---@field range? number Pairs further apart feel nothing; without it, all pairs count

---@param options CoulombOptions
---@return table hooks
return function(options)
  param("k", options.k or 1, { min = 0, help = "Coulomb's constant" })
  param("screening", options.screening or 0, { min = 0, help = "The distance over which the energy weakens by a factor of e; 0 is none" })
  attribute("charge", nil, { merge = "sum" })

  potential(function(r, a, b)
    local core = math.max(a.radius, b.radius)
    local energy = params.k * a.charge * b.charge * (r >= core and 1 / r or (3 - (r / core) ^ 2) / (2 * core))
    return params.screening > 0 and energy * math.exp(-r / params.screening) or energy
  end, { range = options.range })
  return {}
end
