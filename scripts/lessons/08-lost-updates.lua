-- Lost updates: two threads read, change and write the same velocity.
-- The collision worker is paused between its read and its write, and the script kicks the ball just then.

param("sync", "none", { choices = { "none", "mutex", "per_body", "snapshot" }, help = "How the threads synchronise" })

lesson {
  title = "Lost updates",
  question = "The script kicks each gold ball upwards while the collision worker is working out its bounce. Does the ball rise?",
  predict = "Every load and store here is atomic. How many of the 8 kicks survive without a lock?",
  guesses = { "All 8", "About half", "None" },
  answer = 3,
  explanation = [[
    No kick survives. The worker reads the velocity before the kick, and then writes its result over the kicked velocity. Each
    load and store is atomic, but reading, changing and writing are still three steps. With a lock, the kick waits for the worker.
    With a snapshot, the worker sends an impulse to be added, and so overwrites nothing.]],
  broken = [[
    local vel = ball.vel:get()
    vel = bounce(vel)
    ball.vel:set(vel)]],
  mended = [[
    ball.lock:lock()  -- as the kick does too
    local vel = ball.vel:get()
    vel = bounce(vel)
    ball.vel:set(vel)
    ball.lock:unlock()]],
  terms = {
    "atomic: done in one step, which no other thread can see half of",
    "lost update: a write that is overwritten by a thread that had read before it",
  },
  code = "engine/async/collide.go: respond",
  param = "sync", variants = { "none", "per_body", "snapshot" }, exercise = "every-kick", minutes = 10,
}

threads { mode = "async", sync = params.sync }

world { boundary = "open" }
camera { position = { 0, 4.5, 36 }, target = { 0, 4.5, 0 }, fov = 42, orthographic = true }
look { shape = "spheres", sky = "#0e1420" }

on_reload = restart -- a saved change is measured afresh

local PAIRS, ROUND, KICK = 8, 150, vec3(0, 8, 0)
local frame = 0
local start, kicks, waits -- kicks lists where each was given

local function rack()
  for body in bodies() do body:remove() end
  for i = 1, PAIRS do
    local x, gap = 5 * (i - (PAIRS + 1) / 2), 1 + 0.1 * i -- they meet one pair after another
    local z = 1.7 * (i % 2) -- and pass their neighbours
    spawn { pos = { x - gap, 0, z }, vel = { 0.9, 0, 0 }, radius = 0.8, color = "gold", tag = "gold" }
    spawn { pos = { x + gap, 0, z }, vel = { -0.9, 0, 0 }, radius = 0.8, color = "slategray" }
  end
  start, kicks, waits = stats(), {}, 0
end

local function kick_during_the_bounce(ball)
  -- A write that needs a paused worker's lock is an error, since it would wait for ever.
  -- So let the worker finish, and try again.
  local at_once = pcall(ball.push, ball, KICK)
  advance("collisions", "wait")
  if not at_once then
    ball:push(KICK)
    waits = waits + 1
  end
  kicks[#kicks + 1] = { at = ball.pos, lost = ball.vel.y == 0 }
  if ball.vel.y == 0 then ball.color = "red" end
end

local function draw_kicks()
  for _, kick in ipairs(kicks) do
    local color = kick.lost and "tomato" or "gold"
    draw.arrow(kick.at - vec3(0, 4, 0), { 0, 3, 0 }, color, 3)
    draw.text(kick.lost and "kick lost" or "kick", { at = kick.at - vec3(0, 5, 0), color = color })
  end
end

function update()
  hold("collisions")
  advance("movement", "wait")
  if frame % ROUND == 0 then rack() end
  local worker = advance("collisions", "write_back")
  if worker.point == "write_back" then kick_during_the_bounce(worker.bodies[1].tag == "gold" and worker.bodies[1] or worker.bodies[2]) end
  draw_kicks()

  frame = frame + 1
  if frame % ROUND == 0 then
    local now = stats()
    outcome("kicks", #kicks)
    outcome("kicks that had to wait", waits)
    outcome("lost updates", now.races.lost_updates - start.races.lost_updates)
    outcome("upward momentum given", #kicks * KICK.y)
    outcome("upward momentum found", now.momentum.y)
    conclude()
  end
end
