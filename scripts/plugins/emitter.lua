-- Sprays new bodies from a nozzle at a steady rate, and takes the oldest away.

---@class EmitterOptions
---@field rate? number Bodies per unit of time
---@field speed? number Their speed
---@field spread? number Half the angle of the cone, in degrees
---@field lifetime? number How long each lives; 0 is for ever
---@field limit? number The most that are alive at once
---@field pos? vec3|number[] Centre of the nozzle
---@field dir? vec3|number[] Where it points
---@field width? number Its diameter
---@field radius? number Of each body, as are the keys below
---@field mass? number
---@field color? string|number[]
---@field tag? string
---@field material? string

-- The queue holds each body with the time of its birth, oldest first.
local function drop_oldest(queue)
  queue[queue.first].body:remove()
  queue[queue.first], queue.first = nil, queue.first + 1
end

---@param options EmitterOptions
---@param name string
---@return table hooks
return function(options, name)
  param("rate", options.rate or 10, { min = 0, max = 1e6, help = "Bodies per unit of time" })
  param("speed", options.speed or 10, { min = 0, help = "Of each new body" })
  param("spread", options.spread or 10, { min = 0, max = 180, help = "Half the angle of the cone, in degrees" })
  param("lifetime", options.lifetime or 0, { min = 0, help = "How long each lives; 0 is for ever" })
  param("limit", options.limit or 10000, { min = 1, step = 1, help = "Past this many, the oldest goes" })

  local zero = vec3(0, 0, 0)
  local nozzle, axis = zero + (options.pos or zero), (zero + (options.dir or { 0, 1, 0 })):normalize()
  assert(axis ~= zero, "dir is the zero vector; it must point somewhere")
  local across = axis:cross(math.abs(axis.y) < 0.9 and vec3(0, 1, 0) or vec3(1, 0, 0)):normalize()
  local flat -- as the world is in this frame
  local function sideways()
    if flat then return axis:cross { 0, 0, math.random() < 0.5 and -1 or 1 } end
    local angle = 2 * math.pi * math.random()
    return across * math.cos(angle) + axis:cross(across) * math.sin(angle)
  end

  -- Each has flown for its age already, so that those of one frame do not share a place.
  local function emit(age)
    local cosine = 1 - math.random() * (1 - math.cos(math.rad(params.spread)))
    if flat then cosine = math.cos(math.random() * math.rad(params.spread)) end -- a fan in place of a cone
    local vel = (axis * cosine + sideways() * math.sqrt(1 - cosine ^ 2)) * params.speed
    return spawn {
      pos = nozzle + sideways() * ((options.width or 0) / 2 * math.sqrt(math.random())) + vel * age, vel = vel,
      radius = options.radius, mass = options.mass, color = options.color, tag = options.tag, material = options.material,
    }
  end

  local function update(dt)
    state[name] = state[name] or { owed = 0, first = 1, last = 0 }
    local queue, now = state[name], stats().time
    queue.owed, flat = queue.owed + params.rate * dt, world().flat
    while queue.owed >= 1 - 1e-9 and params.rate > 0 do
      queue.owed, queue.last = queue.owed - 1, queue.last + 1
      queue[queue.last] = { body = emit(queue.owed / params.rate), born = now }
    end
    while queue.last - queue.first + 1 > params.limit do drop_oldest(queue) end
    while params.lifetime > 0 and queue[queue.first] and now - queue[queue.first].born >= params.lifetime do drop_oldest(queue) end
  end
  return { update = update }
end
