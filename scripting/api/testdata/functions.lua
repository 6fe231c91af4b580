local ball = spawn { mass = 2 }
force(function(b, t) assert(b == ball and t > 0) return { 4, 0, 0 } end)
force(function() end)
function update()
  if stats().frame < 60 then return end
  assert(math.abs(ball.vel.x - 2) < 1e-9 and math.abs(ball.pos.x - 1) < 1e-3)
  quit()
end
---
response { restitution = function(speed) return speed / 8 end }
local a = spawn { pos = { -1, 0, 0 }, vel = { 2, 0, 0 } }
spawn { pos = { 1, 0, 0 }, vel = { -2, 0, 0 } }
function update()
  if stats().collisions == 0 then return end
  assert(math.abs(a.vel.x + 1) < 1e-9)
  quit()
end
---
spawn {}
force(function(b)
  b.vel = { 0, 0, 0 } -- error: a force function may not change the world
end)
---
spawn {}
force(function() return 3 end) -- error: the result for body 1 is 3; it must be a vector
---
spawn { pos = { -1, 0, 0 }, vel = { 2, 0, 0 } }
spawn {}
response { restitution = function()
  spawn {} -- error: a restitution function may not change the world
end }
---
spawn { pos = { -1, 0, 0 }, vel = { 2, 0, 0 } }
spawn {}
response { restitution = function() end } -- error: the restitution at speed 2 is nil
---
response { restitution = function() return math.random() end } -- error: in async mode
threads { mode = "async" }
---
response { restitution = function() return math.random() end } -- error: in async mode
function init() threads { mode = "async" } end
---
function init()
  force(print) -- error: only at the top level
end
