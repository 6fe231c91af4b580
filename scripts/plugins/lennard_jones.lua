-- Makes the bodies atoms that attract from afar and repel from close by, with the energy 4 ε ((σ/r)¹² - (σ/r)⁶).
-- That keeps them apart, so they no longer bounce.

---@class LennardJonesOptions
---@field epsilon? number The depth of the well
---@field sigma? number The distance at which the energy is zero
---@field cutoff? number The range, in units of sigma
---@field shift? boolean Raises the energy so that it is zero at the cutoff; the forces are the same
---@field between? string[] Only pairs of these two materials

---@param options LennardJonesOptions
---@return table hooks
return function(options)
  for _, key in ipairs { "sigma", "cutoff" } do
    if (options[key] or 1) <= 0 then error(("%s is %g; it must be above 0"):format(key, options[key])) end
  end
  param("epsilon", options.epsilon or 1, { min = 0, help = "The depth of the well" })
  param("sigma", options.sigma or 1, { min = (options.sigma or 1) / 100, help = "The distance at which the energy is zero" })
  local sigma, cutoff = params.sigma, options.cutoff or 2.5
  local shift = options.shift and cutoff ^ -12 - cutoff ^ -6 or 0

  response { kind = "ignore", between = options.between }
  potential(function(r)
    local sixth = sigma ^ 6 * r ^ -6
    return 4 * params.epsilon * (sixth * sixth - sixth - shift)
  end, { range = cutoff * sigma, between = options.between })
  return {}
end
