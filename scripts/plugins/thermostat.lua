-- Holds the bodies at a temperature by scaling their velocities.
-- Temperature is two thirds of the mean kinetic energy about the centre of mass, and in a flat world all of it.
-- Momentum and spin are left alone.

---@class ThermostatOptions
---@field temperature? number The target
---@field time? number How long it takes to close most of the gap; 0 is at once
---@field every? number Frames from one correction to the next
---@field tag? string Only the bodies with this tag

local function measure(tag)
  local function total(of) return sum(function(body) return not body.fixed and of(body) or nil end, tag) end
  local count = total(function() return 1 end)
  if count < 2 then return nil end
  local mass, momentum = total(function(body) return body.mass end), total(function(body) return body.vel * body.mass end)
  local twice_energy = total(function(body) return body.mass * body.vel:dot(body.vel) end)
  local drift = momentum / mass
  local heat = twice_energy - momentum:dot(drift)
  return heat > 1e-12 * twice_energy and heat / ((world().flat and 2 or 3) * count) or 0, drift
end

-- Scaling cannot warm bodies that all move alike.
local function stir(tag)
  for body in bodies(tag) do
    if not body.fixed then body.vel = vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) / math.sqrt(body.mass) end
  end
  return measure(tag)
end

---@param options ThermostatOptions
---@param name string
---@return table hooks
return function(options, name)
  param("temperature", options.temperature or 1, { min = 0, help = "Two thirds of the mean kinetic energy; in a flat world, all of it" })
  param("time", options.time or 0, { min = 0, help = "How long it takes to close most of the gap; 0 is at once" })
  param("every", options.every or 10, { min = 1, step = 1, help = "Frames from one correction to the next" })

  local function update(dt)
    local every = math.floor(params.every)
    if stats().frame % every ~= 0 then return end
    local now, drift = measure(options.tag)
    if not now then return end
    plot(name .. ".temperature", now)
    local wanted = params.temperature + (now - params.temperature) * math.exp(-every * dt / params.time)
    local mean = drift
    if now == 0 then
      if wanted == 0 then return end
      now, mean = stir(options.tag)
    end
    local scale = math.sqrt(wanted / now)
    each(function(body)
      if not body.fixed then body.vel = drift + (body.vel - mean) * scale end
    end, options.tag)
  end
  return { update = update }
end
