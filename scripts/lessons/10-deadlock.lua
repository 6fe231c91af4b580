-- Deadlock: two threads take the same two locks in opposite orders.
-- Whenever the collision worker has the first lock of a pair, it is paused there and the movement worker gets its turn.

param("order", "opposite", { choices = { "opposite", "same" }, help = "The order in which the movement worker takes its locks" })

lesson {
  title = "Deadlock",
  question = "The collision worker locks the white ball, then the blue. The movement worker does the opposite. Can both finish?",
  predict = "Each has its first lock. Who gives way, and what becomes of the bounce?",
  explanation = [[
    Nobody: each waits for what the other holds. Here a watchdog finds this circular wait and throws both passes away, so the
    balls go through each other; most programs would just hang. If every thread takes locks in one order, no wait is circular.]],
  code = "engine/async/faults.go: moveLockingBackwards",
  param = "order", variants = { "opposite", "same" }, minutes = 15,
}

threads { mode = "async", sync = "per_body", fault = params.order == "opposite" and "lock_order" }

world { boundary = "open" }
camera { position = { 0, 3, 14 }, target = { 0, 0, 0 } }
look { shape = "spheres" }

on_reload = restart -- a saved change is measured afresh

local ROUND = 90
local frame = 0
local white, blue, start

local function rack()
  for body in bodies() do body:remove() end
  white = spawn { pos = { -5, 0, 0 }, vel = { 7, 0, 0 }, radius = 1, color = "white" }
  blue = spawn { pos = { 5, 0, 0 }, vel = { -7, 0, 0 }, radius = 1, color = "dodgerblue" }
  start = stats()
end

function update()
  hold("collisions")
  advance("movement", "wait")
  if frame % ROUND == 0 then rack() end

  if advance("collisions", "lock").point == "lock" then
    local before = stats().races.deadlocks
    advance("movement", "wait") -- it gets as far as the lock that the collision worker has
    advance("collisions", "wait")
    if stats().races.deadlocks > before then white.color, blue.color = "salmon", "crimson" end
  end

  frame = frame + 1
  if frame % ROUND == 0 then
    local now = stats()
    outcome("waits for a lock", now.races.lock_waits - start.races.lock_waits)
    outcome("deadlocks", now.races.deadlocks - start.races.deadlocks)
    outcome("bounces", now.collisions - start.collisions)
    outcome("the balls", white.pos.x < blue.pos.x and "bounced" or "passed through")
    conclude()
  end
end
