assert(world().size == vec3(100, 100, 100) and world().boundary == "reflect" and world().seed == 1)
world { size = 20 }
world { gravity = { x = 0, y = -1, z = 0 } }
assert(world().size == vec3(20, 20, 20) and world().gravity.y == -1)
world { size = false }
assert(world().size.x == 100 and world().gravity.y == -1)
threads { collisions = { skip = 5 } }
threads { collisions = { priority = -1 } }
assert(threads().collisions.skip == 5 and threads().collisions.priority == -1 and threads().collisions.cpu == -1)
threads { collisions = false }
assert(threads().collisions.skip == 0 and threads().workers >= 1 and collisions().range == false)
---
function init()
  for _, setting in ipairs { world, response, collisions, threads, camera } do setting(setting()) end
  assert(not pcall(world, { size = 5, dt = -1 }) and world().size.x == 100)
  quit()
end
---
local ball = spawn {}
function update(dt)
  if stats().frame == 0 then world { gravity = { 0, -60, 0 }, dt = 0.5 } return end
  assert(dt == 0.5 and ball.vel.y == -30)
  quit()
end
---
response { restitution = 0.5 }
response { between = { "rock", "ice" }, kind = "ignore" }
local ice = spawn { pos = { -1, 0, 0 }, vel = { 6, 0, 0 }, material = "ice" }
spawn { pos = { 1, 0, 0 }, material = "rock" }
spawn { pos = { 3, 0, 0 }, material = "ice" }
function update()
  if stats().frame < 60 then return end
  assert(stats().collisions == 1 and math.abs(ice.vel.x - 1.5) < 1e-9 and response().kind == "bounce")
  quit()
end
---
world { seed = 7 }
local first = math.random()
world { seed = 8 }
assert(math.random() ~= first)
world { seed = 7 }
assert(math.random() == first)
function init() assert(math.random() ~= first) quit() end
---
world { sise = 1 } -- error: world has no key "sise" (it has size, flat, boundary, gravity, G, self_gravity, dt, pace, history and seed); did you mean "size"?
---
world { boundary = "warp" } -- error: boundary is "warp"; it must be "reflect", "wrap" or "open"; did you mean "wrap"?
---
world { size = { 1, 0, 1 } } -- error: size is {1, 0, 1}; it must be a number from 1e-50 to 1e+50 or a vector
---
world { dt = 0 / 0 } -- error: dt is NaN
---
world { gravity = { 0, -1 / 0, 0 } } -- error: it must be a vector of three numbers
---
world { gravity = { 0, 1, 0, 0 } } -- error: gravity is {0, 1, 0, 0}
---
world { 100 } -- error: one value has no key
---
world(100) -- error: it must be a table
---
response { restitution = 1.5 } -- error: restitution is 1.5; it must be a number from 0 to 1 or a function
---
response { restitution = "0.5" } -- error: restitution is "0.5"
---
response { between = { "ice" } } -- error: two names
---
response { between = { "a", "b" }, wall_restitution = 0 } -- error: cannot stand beside between
---
threads { collisions = { skip = 1.5 } } -- error: collisions.skip is 1.5; it must be a whole number
---
threads { movement = { prority = 1 } } -- error: did you mean "priority"?
---
threads { sync = "mutx" } -- error: it must be "none", "mutex", "per_body" or "snapshot"; did you mean "mutex"?
---
threads { fault = "lost_wakeup" } -- error: fault is "lost_wakeup"; it must be "torn_write", "lock_order"
---
look { trails = "long" } -- error: trails is "long"; it must be a number from 0 to 600 or true or false
---
look { shape = "sphere" } -- error: did you mean "spheres"?
---
use("darg") -- error: did you mean "drag"?
---
function update()
  return stats().race -- error: did you mean "races"?
end
---
function update()
  return stats().frames -- error: did you mean "frame"?
end
