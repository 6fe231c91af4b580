-- Deadlock: two threads take the same two locks in opposite orders.
-- Whenever the collision worker has the first lock of a pair, it is paused there and the movement worker gets its turn.

param("order", "opposite", { choices = { "opposite", "same" }, help = "The order in which the movement worker takes its locks" })

lesson {
  title = "Deadlock",
  question = "The collision worker locks the white ball, then the blue. The movement worker does the opposite. Can both finish?",
  predict = "Each has its first lock. Who gives way, and what becomes of the bounce?",
  guesses = {
    "The one that came second, and the bounce is late",
    "The OS picks one, and the bounce is on time",
    "Nobody, and there is no bounce",
  },
  answer = 3,
  explanation = [[
    Nobody: each waits for what the other holds. Here a watchdog finds this circular wait and throws both passes away, so the
    balls go through each other; most programs would just hang. If every thread takes locks in one order, no wait is circular:
    the movement worker still takes both, but it waits for its first while it holds nothing.]],
  broken = [[
    -- the collision worker
    white.lock:lock()
    blue.lock:lock()
    -- the movement worker
    blue.lock:lock()
    white.lock:lock()]],
  mended = [[
    -- the collision worker
    white.lock:lock()
    blue.lock:lock()
    -- the movement worker, in the same order
    white.lock:lock()
    blue.lock:lock()]],
  terms = {
    "deadlock: threads wait for each other, so that none of them can ever go on",
    "circular wait: each thread in a circle holds a lock that the next one wants",
    "lock order: a rule that says which of any two locks is taken first",
  },
  code = "engine/async/faults.go: moveLockingAll",
  param = "order", variants = { "opposite", "same" }, exercise = "no-deadlock", minutes = 15,
}

threads { mode = "async", sync = "per_body", fault = params.order == "opposite" and "lock_order" or "same_lock_order" }

world { boundary = "open" }
camera { position = { 0, 3, 14 }, target = { 0, 0, 0 } }
look { shape = "spheres" }

on_reload = restart -- a saved change is measured afresh

local ROUND = 90
local frame = 0
local white, blue, start, deadlocked

local function rack()
  for body in bodies() do body:remove() end
  white = spawn { pos = { -5, 0, 0 }, vel = { 7, 0, 0 }, radius = 1, color = "white" }
  blue = spawn { pos = { 5, 0, 0 }, vel = { -7, 0, 0 }, radius = 1, color = "dodgerblue" }
  start, deadlocked = stats(), false
end

local function name(body) return body == white and "white" or "blue" end

-- At the point "lock", a worker holds the lock of its first body and is about to take that of its second.
local function note_order(label, worker)
  if worker.point == "lock" then outcome(label, name(worker.bodies[1]) .. ", then " .. name(worker.bodies[2])) end
  return worker.point == "lock"
end

function update()
  hold("collisions")
  if note_order("the movement worker locks", advance("movement", "lock")) then advance("movement", "wait") end
  if frame % ROUND == 0 then rack() end

  if note_order("the collision worker locks", advance("collisions", "lock")) then
    local before = stats().races.deadlocks
    advance("movement", "wait") -- it gets as far as the lock that the collision worker has
    advance("collisions", "wait")
    advance("movement", "wait")
    if stats().races.deadlocks > before then deadlocked = true end
  end
  if deadlocked then
    draw.circle(white, 1.15, "red", 3)
    draw.circle(blue, 1.15, "red", 3)
    draw.text("locked by the collision worker", { at = white.pos + vec3(0, 3.4, 0) })
    draw.text("locked by the movement worker", { at = blue.pos - vec3(0, 3.4, 0), color = "dodgerblue" })
    draw.text("Deadlock: each worker waited for the other's lock", { at = "top", color = "tomato" })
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
