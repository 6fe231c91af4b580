-- Makes the bodies fly as a flock. Each steers towards its neighbours, along with them and away from the closest.

---@class FlockOptions
---@field sight? number How far a body sees
---@field speed? number The speed that each keeps
---@field cohesion? number How strongly it steers towards the middle of its neighbours
---@field alignment? number How quickly it takes on their velocity
---@field separation? number How strongly it keeps its distance
---@field tag? string Only the bodies with this tag

---@param options FlockOptions
---@return table hooks
return function(options)
  param("sight", options.sight or 6, { min = 0, help = "How far a body sees" })
  param("speed", options.speed or 6, { min = 0, help = "The speed that each keeps" })
  param("cohesion", options.cohesion or 0.5, { min = 0, help = "How strongly it steers towards the middle of its neighbours" })
  param("alignment", options.alignment or 2, { min = 0, help = "How quickly it takes on their velocity" })
  param("separation", options.separation or 3, { min = 0, help = "How strongly it keeps its distance" })

  local function update(dt)
    each(function(bird)
      if bird.fixed then return end
      local toward, along, away, count = vec3(), vec3(), vec3(), 0
      for other, offset in bird:near(params.sight) do
        local square = offset:dot(offset)
        if square > 0 and not other.fixed and (not options.tag or other.tag == options.tag) then
          toward, along, away, count = toward + offset, along + other.vel, away - offset / square, count + 1
        end
      end
      local vel = bird.vel
      if count > 0 then
        vel = vel + (toward / count * params.cohesion + away * params.separation) * dt
          + (along / count - vel) * math.min(params.alignment * dt, 1)
      end
      bird.vel = vel:normalize() * params.speed
    end, options.tag)
  end
  return { update = update }
end
