-- Slows every body, as air or water would.
-- The force is only arithmetic, so the workers run it natively.

---@class DragOptions
---@field linear? number Share of its speed that a body loses per unit of time
---@field quadratic? number The same, for each unit of speed
---@field wind? vec3|number[] Velocity of the medium

---@param options DragOptions
---@return table hooks
return function(options)
  param("linear", options.linear or 0.1, { min = 0, help = "Share of its speed that a body loses per unit of time" })
  param("quadratic", options.quadratic or 0, { min = 0, help = "The same, for each unit of speed" })
  local wind = vec3(0, 0, 0) + (options.wind or { 0, 0, 0 })

  force(function(body)
    local flow = wind - body.vel
    return flow * (body.mass * (params.linear + params.quadratic * flow:length()))
  end)
  return {}
end
