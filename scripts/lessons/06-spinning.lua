-- Sleeping against spinning: what it costs to wait.

param("idle", "spin", { choices = { "spin", "sleep" }, help = "What a worker does until its next signal" })

lesson {
  title = "Sleeping against spinning",
  question = "These few balls need almost no work. What do two workers cost if they wait by asking again and again for a signal?",
  predict = "How much of a core do the workers use when they spin, and when they sleep?",
  guesses = { "Almost none, either way", "All that they can get, and almost none", "All that they can get, either way" },
  answer = 2,
  explanation = [[
    A spinning thread takes all the CPU that it is given, for the same physics. A sleeping one costs nothing until the OS wakes
    it. Waking takes some microseconds, so spinning pays only for shorter waits: lockstep spins for 50, and then sleeps.]],
  broken = [[
    while not signalled:get() do end
    pass()]],
  mended = [[
    signalled:wait()  -- an event
    pass()]],
  terms = {
    "spinning: waiting by asking again and again; also called busy waiting",
    "blocking: waiting asleep, until another thread has the OS wake this one",
  },
  code = "engine/worker/event.go: Wait",
  param = "idle", variants = { "spin", "sleep" }, minutes = 5,
}

threads { mode = "async", fault = params.idle == "spin" and "spin_wait" }

world { size = 20, gravity = { 0, -10, 0 } }
field { count = 60, radius = 0.8, dispersion = 4, tag = "ball" }
look { shape = "spheres" }

on_reload = restart -- a saved change is measured afresh

local function used(now)
  local colliding, moving = now.threads.collisions, now.threads.movement
  local busy = colliding.threads[1].busy_ms + moving.threads[1].busy_ms
  return { cpu = colliding.cpu_ms + moving.cpu_ms, busy = busy, ms = 1000 * now.real_time }
end

local start

function update()
  local now = stats()
  start = start or used(now)
  if now.frame < 10 then return end

  local total = used(now)
  local cpu, busy = (total.cpu - start.cpu) / (total.ms - start.ms), (total.busy - start.busy) / (total.ms - start.ms)
  if total.cpu == 0 then caveat("This system does not tell how much CPU a thread has used.") end
  local heat = math.min(cpu, 1) -- the balls glow as the processor does
  for ball in bodies("ball") do ball.color = { 0.2 + 0.8 * heat, 0.5 - 0.3 * heat, 1 - 0.9 * heat } end

  plot("CPU, % of a core", 100 * cpu)
  outcome("CPU used by the workers", 100 * cpu, "% of a core")
  outcome("time spent in passes", 100 * busy, "%")
  outcome("collision passes", now.threads.collisions.passes)
  if now.frame == 60 and params.idle == "spin" and total.cpu > 0 and cpu < 0.5 then
    caveat("The spinning workers got only what other threads left over. Is the machine busy?")
  end
  if now.frame >= 60 then conclude() end
end
