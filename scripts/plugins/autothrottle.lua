-- Tunes the collision worker's skip to hold a frame budget.
-- It goes by the clock, so no two runs with it are alike.

---@class AutothrottleOptions
---@field budget? number Milliseconds that a frame may take, on average
---@field most? number The highest skip that it will set

local shortest_window = 12

---@param options AutothrottleOptions
---@param name string
---@return table hooks
return function(options, name)
  param("budget", options.budget or 16, { min = 1e-6, help = "Milliseconds that a frame may take, on average" })
  param("most", options.most or 30, { min = 0, max = 1000, step = 1, help = "The highest skip that it will set" })
  local frames, spent = 0, 0

  local function update()
    local now, settings = stats(), threads()
    local period = settings.collisions.skip + 1
    plot(name .. ".skip", period - 1)
    frames, spent = frames + 1, spent + now.frame_ms
    if frames < shortest_window or frames % period ~= 0 then return end -- whole periods, so that each holds one pass

    local cost = spent / frames
    if settings.mode == "async" then cost = math.max(cost, now.threads.collisions.pass_ms / period) end
    frames, spent = 0, 0
    -- The period that would just fit if passes were all of the cost. Easing off leaves a margin, or it would hunt.
    local fitting = period * cost / params.budget
    if fitting > period then
      period = math.ceil(fitting)
    else
      period = math.min(period, math.max(1, math.ceil(fitting / 0.85)))
    end
    threads { collisions = { skip = math.min(period - 1, math.floor(params.most)) } }
  end
  return { update = update }
end
