threads { sync = "per_body", fault = "torn_write", audit = true }
assert(threads().sync == "per_body" and threads().fault == "torn_write" and threads().audit == true)
threads { fault = false, audit = false }
assert(threads().fault == false and threads().audit == false and stats().cores >= 1)
---
threads { workers = 2 }
collisions { search = "all_pairs", rule = "classic" }
field { count = 100 }
function update()
  local now = stats()
  if now.frame == 0 then return end
  local worker = now.threads.collisions
  assert(worker.pair_tests == 4950 and worker.lost_signals == 0 and now.real_time > 0)
  assert(#worker.threads == 2 and worker.threads[2].name == "collisions 2" and worker.threads[1].busy_ms > 0)
  assert(math.abs(worker.cpu_ms - worker.threads[1].cpu_ms - worker.threads[2].cpu_ms) < 1e-9)
  quit()
end
---
-- The audit counts a pair that tunnels.
world { boundary = "open" }
threads { audit = true, collisions = { skip = 5 } }
collisions { rule = "classic" }
spawn { pos = { -20, 0, 0 }, vel = { 500, 0, 0 } }
spawn { pos = { 20, 0, 0 }, vel = { -500, 0, 0 } }
function update()
  if stats().races.missed_hits == 1 then quit() end
end
---
-- Without a guard, a push between the worker's read and its write is lost.
threads { mode = "async" }
local a, b = spawn { vel = { 1, 1, 1 } }, spawn { pos = { 0.55, 0.55, 0.55 } }
function init()
  local place = hold("collisions")
  assert(place.point == "wait" and #place.bodies == 0 and place.blocked == nil)
  hold("movement")
end
function update()
  if stats().frame == 0 then return end
  local place = advance("collisions", "write_back")
  assert(place.point == "write_back" and place.bodies[1] == a and place.bodies[2] == b)
  a:push { 0, 0, -5 }
  assert(advance("collisions").point == "reset" and stats().races.lost_updates == 1)
  quit()
end
---
-- With a lock, the same write is refused, and can be made later.
threads { mode = "async", sync = "mutex" }
local a = spawn { vel = { 1, 1, 1 } }
spawn { pos = { 0.55, 0.55, 0.55 } }
function init() hold("collisions") hold("movement") end
function update()
  if stats().frame == 0 then return end
  advance("collisions", "write_back")
  for _, write in ipairs { function() a:push { 0, 0, -5 } end, function() a.vel = { 0, 0, 0 } end } do
    local ok, message = pcall(write)
    assert(not ok and message:find("threads.lua:%d+: .*held by hand"), message)
  end
  assert(advance("movement").blocked == "movement waits for the lock of the world from collisions")
  release("movement")
  release("collisions")
  a:push { 0, 0, -5 }
  assert(stats().races.lost_updates == 0 and stats().races.lock_waits > 0)
  quit()
end
---
threads { mode = "async", sync = "per_body", fault = "lock_order" }
spawn { vel = { 1, 1, 1 } }
spawn { pos = { 0.55, 0.55, 0.55 } }
function init() hold("collisions") hold("movement") end
function update()
  if stats().frame == 0 then return end
  advance("collisions", "lock")
  assert(advance("movement", "wait").blocked and deadlock() == nil)
  advance("collisions", "wait")
  assert(stats().races.deadlocks == 1 and deadlock():find("movement waits for the lock of body 1 from collisions"))
  quit()
end
---
threads { mode = "async", fault = "check_before_reset" }
function init() hold("collisions") end
function update()
  if stats().frame == 0 then return end
  advance("collisions", "reset")
  replace("collisions")
  advance("collisions", "wait")
  assert(deadlock():find("the replacement waits for an exit"))
  quit()
end
---
hold("collisions") -- error: works only in hooks
---
function init()
  hold("movement") -- error: only in async mode
end
---
function init()
  advance("collision") -- error: did you mean "collisions"?
end
---
threads { mode = "async" }
function init()
  advance("movement", "writeback") -- error: did you mean "write_back"?
end
