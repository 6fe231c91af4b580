-- Breaks bodies that are hit hard into pieces, keeping their mass, volume and momentum.
-- They break at the start of the next frame, so the scenario's own on_collision still finds them whole.

---@class ShatterOptions
---@field speed? number The closing speed that breaks a body
---@field pieces? number How many it breaks into
---@field smallest? number No piece gets a radius below this
---@field scatter? number Speed of the pieces, as a share of the closing speed
---@field tag? string Only the bodies with this tag

-- Points that are spread evenly over a sphere, or in a flat world round a circle, and add up to zero.
local function directions(count)
  local points, sum, turn = {}, vec3(0, 0, 0), 2 * math.pi * math.random()
  if world().flat then
    for i = 1, count do points[i] = vec3(math.cos(turn + 2 * math.pi * i / count), math.sin(turn + 2 * math.pi * i / count)) end
    return points
  end
  for i = 1, count do
    local y, angle = 1 - (2 * i - 1) / count, turn + i * math.pi * (3 - math.sqrt(5))
    local ring = math.sqrt(1 - y * y)
    points[i] = vec3(ring * math.cos(angle), y, ring * math.sin(angle))
    sum = sum + points[i]
  end
  for i = 1, count do points[i] = points[i] - sum / count end
  return points
end

local function split(body, count, speed)
  body:remove()
  for _, direction in ipairs(directions(count)) do
    local piece = spawn {
      pos = body.pos + direction * body.radius, vel = body.vel + direction * speed, spin = body.spin,
      mass = body.mass / count, radius = body.radius / count ^ (1 / 3),
      attracts = body.attracts, color = body.color, tag = body.tag, material = body.material, glow = body.glow,
    }
    -- What a merge adds up, such as a charge, is shared out. Other attributes are copied.
    for _, declared in ipairs(attributes()) do
      piece[declared.name] = body[declared.name] / (declared.merge == "sum" and count or 1)
    end
  end
end

---@param options ShatterOptions
---@param name string
---@return table hooks
return function(options, name)
  param("speed", options.speed or 5, { min = 0, help = "The closing speed that breaks a body" })
  param("pieces", options.pieces or 4, { min = 2, max = 64, step = 1, help = "How many it breaks into" })
  param("smallest", options.smallest or 0.2, { min = 1e-6, help = "No piece gets a radius below this" })
  param("scatter", options.scatter or 0.1, { min = 0, max = 1, help = "Speed of the pieces, as a share of the closing speed" })

  local function crack(body, speed)
    if body.fixed or options.tag and body.tag ~= options.tag then return end
    state[name] = state[name] or {}
    table.insert(state[name], { body = body, speed = speed })
  end

  local function on_collision(a, b, hit)
    if hit.speed >= params.speed then
      crack(a, hit.speed)
      crack(b, hit.speed)
    end
  end

  local function update()
    local count = math.floor(params.pieces)
    for _, cracked in ipairs(state[name] or {}) do
      local body = cracked.body
      if body.alive and body.radius / count ^ (1 / 3) >= params.smallest then split(body, count, cracked.speed * params.scatter) end
    end
    state[name] = nil
  end
  return { on_collision = on_collision, update = update }
end
