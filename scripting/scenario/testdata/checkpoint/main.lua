-- format1.checkpoint is this scenario after 200 frames with --set push=3. Its pile is asleep.
param("push", 1)
world { size = 6, gravity = { 0, -10, 0 } }
response { restitution = 0, wall_restitution = 0, friction = 0.5 }
attribute("heat", 2)
for i = 1, 3 do spawn { pos = { -2, i - 3.5, 0 }, radius = 0.5, tag = "pile", material = "stone" } end
local ball = spawn { pos = { 2, 1, 0 }, radius = 0.3, label = "ball", data = { name = "first" } }
local rod = link { ball, vec3(2, 2, 0) }
local shelf = wall { shape = "box", size = { 1, 0.2, 1 }, pos = { 0, -2, 0 }, tag = "shelf" }
spawn { pos = { 0, -1.4, 0 }, radius = 0.5 }
wall { shape = "plane", normal = { 0, 0, 1 }, pos = { 0, 0, -2.9 } }
wall { shape = "sphere", pos = { 2, -2, 2 } }
wall { shape = "lathe", profile = { { 0, 0 }, { 0.5, 1 } }, pos = { -2, 1, 2 } }
wall { shape = "mesh", points = { { 0, 2, 2 }, { 1, 2, 2 }, { 0, 2, 1 } }, faces = { { 1, 2, 3 } } }

local Log = {}
Log.__index = Log
function Log:count() return self.frames end

function init()
  state.log, state.ball, state.rod, state.gone = setmetatable({ frames = 0, at = vec3(1, 2, 3) }, Log), ball, rod, spawn {}
  state.gone:remove()
  state.shelf = shelf
end

function on_wall(_, hit) state.hit = hit end

function update()
  state.log.frames = state.log.frames + 1
  plot("chance", math.random())
end
