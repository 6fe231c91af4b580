-- A kept hit does not change, and the hooks come in time order.
world { size = 10 }
spawn { pos = { -1, 0, 0 }, vel = { 60, 0, 0 } }
spawn { pos = { 1, 0, 0 } }
local hits = {}
function on_collision(_, _, hit) hits[#hits + 1] = hit end
function on_wall(_, hit) hits[#hits + 1] = hit end
function update()
  if #hits < 3 then return end
  assert(math.abs(hits[1].time - 1 / 60) < 1e-9 and math.abs(hits[1].point.x - 0.5) < 1e-9)
  assert(hits[2].normal == vec3(1, 0, 0) and hits[2].time < hits[3].time)
  quit()
end
---
-- A hit is dropped once a hook has removed one of its bodies.
for i = 1, 3 do spawn { pos = { i * 1.01, 0, 0 }, vel = { i == 1 and 6 or 0, 0, 0 } } end
local told = 0
function on_collision(a, b)
  told = told + 1
  a:remove()
  b:remove()
end
function update()
  if stats().frame == 0 then return end
  assert(stats().collisions == 2 and told == 1)
  quit()
end
---
response { kind = "merge" }
local small = spawn { pos = { -1.01, 0, 0 }, vel = { 6, 0, 0 }, data = "small" }
local large = spawn { mass = 5 }
local told = false
function on_collision(a, b)
  assert(a == large and b == small and not b.alive and b.data == "small" and b.mass == 1 and a.mass == 6)
  told = true
end
function update() if told then quit() end end
---
spawn { pos = { 49, 0, 0 }, vel = { 60, 0, 0 } }
function on_wall(_, hit)
  print(hit.sped) -- error: did you mean "speed"?
end
