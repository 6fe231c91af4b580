-- Torn reads: the movement worker sees half of a new velocity.
-- The collision worker is paused between two stores, as if the OS had taken its core away just there.

param("sync", "none", { choices = { "none", "mutex", "per_body" }, help = "How the threads synchronise" })
param("stall", 20, { min = 1, max = 40, step = 1, help = "Frames for which the write stays half done" })

lesson {
  title = "Torn reads",
  question = "The collision worker has stored a velocity's new x, but not yet its y. What happens if the movement worker reads it now?",
  predict = "Which goes wrong: momentum, energy, or the straight path of the centre of mass (the green dots)?",
  guesses = { "Momentum", "Energy", "The path", "All three" },
  answer = 3,
  explanation = [[
    Only the path. The ball flies with a velocity that it never had, but the write does end, so momentum and energy come out
    right. The classic model accepts this: the gap is nanoseconds wide, and the harm one frame's motion. A lock makes the
    movement worker wait.

    Do not copy the classic model. Rubble loads and stores each component atomically, which bounds the harm. With plain variables
    this is a data race, and in C and C++ a data race is undefined behaviour: the compiler may assume that there is none, and the
    program may do anything.]],
  broken = [[
    -- the collision worker
    vel.x = new.x
    vel.y = new.y
    -- the movement worker
    pos = pos + vel * dt]],
  mended = [[
    -- the collision worker
    lock:lock()
    vel.x = new.x
    vel.y = new.y
    lock:unlock()
    -- the movement worker
    lock:lock()
    pos = pos + vel * dt
    lock:unlock()]],
  terms = {
    "torn read: a read that gets part of an old value and part of a new one",
    "undefined behaviour: the language promises nothing at all about the program",
  },
  code = "engine/async/velocity.go: write",
  param = "sync", variants = { "none", "per_body" }, exercise = "no-torn-read", minutes = 10,
}

threads { mode = "async", sync = params.sync, fault = "torn_write" }

world { boundary = "open" }
response { between = { "ball", "ink" }, kind = "ignore" }
camera { position = { 0, 1, 22 }, target = { 0, 1, 0 }, fov = 44 }
look { shape = "spheres" }

on_reload = restart -- a saved change is measured afresh

local ROUND = 100
local CUE_POS, CUE_VEL, TARGET_POS = vec3(-7, -4, 0), vec3(12, 6, 0), vec3(0, -1.7, 0)
local frame = 0
local cue, target, start, resume

local function rack()
  for body in bodies() do body:remove() end
  cue = spawn { pos = CUE_POS, vel = CUE_VEL, radius = 1, color = "white", material = "ball" }
  target = spawn { pos = TARGET_POS, radius = 1, color = "orange", material = "ball" }
  start = stats()
end

-- What is left beyond the ninth decimal is only the arithmetic's own error.
local function rounded(value) return math.floor(value * 1e9 + 0.5) / 1e9 end

local function dot(pos, color) spawn { pos = pos, radius = 0.07, fixed = true, color = color, material = "ink" } end

function update()
  hold("collisions")
  if resume and frame >= resume then
    advance("collisions", "wait")
    resume = nil
  end
  advance("movement", "wait")
  if frame % ROUND == 0 then rack() end
  if not resume and advance("collisions", "half_written").point == "half_written" then resume = frame + params.stall end

  local centre = (cue.pos + target.pos) / 2
  dot(cue.pos, resume and "red" or "white")
  dot(target.pos, "orange")
  dot(centre, "lime")
  if resume then hud("x is stored, y is not") end

  frame = frame + 1
  if frame % ROUND == 0 then
    local now = stats()
    outcome("torn reads", now.races.torn_reads - start.races.torn_reads)
    outcome("centre of mass off its line", rounded((centre - (CUE_POS + TARGET_POS) / 2):cross(CUE_VEL:normalize()):length()), "radii")
    outcome("momentum error", rounded(100 * (now.momentum - start.momentum):length() / start.momentum:length()), "%")
    outcome("energy error", rounded(100 * math.abs(now.kinetic_energy / start.kinetic_energy - 1)), "%")
    conclude()
  end
end
