-- What the lessons on writing threads have in common: the choice of code, the scene's parts, and the proof.
local stage = {}

stage.COLORS = { "#56b4e9", "#e69f00", "#009e73", "#f0e442", "#cc79a7", "#0072b2" } -- as the timeline colours threads
stage.FAULT, stage.INK = "#ff4f40", "#8794ad"

---Declares the param `code` and returns the variant that it names. Beside an answer.lua there is one more, "yours".
---@param names string[] in the order to show them
---@param variants table<string, function>
---@return function
function stage.choose(names, variants)
  local loaded, answer = pcall(require, "answer")
  if loaded then
    assert(type(answer) == "function", "answer.lua must return a function")
    names[#names + 1], variants.yours = "yours", answer
  elseif not tostring(answer):find('there is no file "answer.lua"', 1, true) then
    error(answer, 0)
  end
  param("code", loaded and "yours" or names[1], { choices = names, help = "The code that the threads run" })
  return variants[params.code]
end

---Sets up a flat scene, 30 by 14, which starts afresh at each save.
---@param gravity? number downwards
function stage.open(gravity)
  param("schedule", "seeded", { choices = { "seeded", "os" }, help = "Who picks the next thread: the seed, or the operating system" })
  threads { mode = "inline", schedule = params.schedule }
  world { flat = true, size = { 30, 14 }, boundary = not gravity and "open" or nil, gravity = { 0, -(gravity or 0) } }
  response { between = { "actor", "actor" }, kind = "ignore" }
  camera { position = { 0, 0, 25 }, target = { 0, 0, 0 }, fov = 44 }
  look { shape = "spheres", sky = "#0e1420", box = false }
  on_reload = restart
end

---Adds a ball that passes through others of its kind.
---@param pos table
---@param color string
---@param radius? number
---@return table body
function stage.actor(pos, color, radius) return spawn { pos = pos, radius = radius or 0.6, color = color, material = "actor" } end

---Steers a body to a place.
---@param body table
---@param place table
function stage.glide(body, place) body.vel = 14 * (vec3(place[1], place[2]) - body.pos) end

---Writes in the scene.
---@param text string
---@param at table a point, or a body
---@param color? string
function stage.say(text, at, color) draw.text(text, { at = at, color = color or "#c8d2e4" }) end

---Draws a rectangle round a point.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color? string
function stage.box(x, y, width, height, color)
  local left, right, low, high = x - width / 2, x + width / 2, y - height / 2, y + height / 2
  local corners = { { left, low }, { right, low }, { right, high }, { left, high } }
  for i, corner in ipairs(corners) do draw.line(corner, corners[i % 4 + 1], color or stage.INK) end
end

---Starts `count` threads, each with its number, and returns them.
---@param name string
---@param count integer
---@param job fun(number: integer)
---@return table[]
function stage.start(name, count, job)
  local started = {}
  for i = 1, count do started[i] = thread({ name = name .. " " .. i }, job, i) end
  return started
end

---Like start, but waits until all have ended.
---@param name string
---@param count integer
---@param job fun(number: integer)
function stage.run(name, count, job)
  for _, started in ipairs(stage.start(name, count, job)) do started:join() end
end

local VERDICTS = { ok = "right", error = "can go wrong", race = "data race", unfinished = "not proven" }

---Tries a small case under every order, and shows the verdict. An order that fails the student's code goes to the console.
---@param program function
function stage.prove(program)
  local found = explore(program, { steps = 200000 })
  outcome("a small case, under every order", VERDICTS[found.verdict] or found.verdict)
  if found.verdict ~= "ok" and params.code == "yours" then print(found.report) end
end

return stage
