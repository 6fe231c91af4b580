-- Priority and starvation: two busy workers on one core.

param("priority", -2, { min = -2, max = 2, step = 1, help = "Of the collision worker; the movement worker has 0" })
param("mover_core", 0, { min = 0, max = 63, step = 1, help = "The collision worker is on core 0" })
param("count", 5000, { min = 100, max = 20000, step = 100, help = "More bodies make both passes longer" })

lesson {
  title = "Priority and starvation",
  question = "Both workers have more to do than their one core allows. What does a low priority cost the collision worker?",
  predict = "What share of their CPU time does it get at priority -2? And if the movement worker has a core of its own?",
  guesses = { "None, and none", "About a tenth, and about half", "Half, and half" },
  answer = 2,
  explanation = [[
    On one core, Linux gives it about a tenth. Its passes come so rarely that hits go unseen, and the clouds slip through each
    other. Priority makes no thread faster or slower: it only says who runs when two want the same core. With mover_core = 1
    each has a core to itself, and so about half of their CPU time.]],
  broken = [[
    threads {
      collisions = { cpu = 0, priority = -2 },
      movement = { cpu = 0 },
    }]],
  mended = [[
    threads {
      collisions = { cpu = 0, priority = -2 },
      movement = { cpu = 1 },
    }]],
  terms = {
    "starvation: a thread could go on, but others are chosen again and again",
    "affinity: the cores on which a thread may run",
  },
  code = "engine/worker/osthread/thread_linux.go: setPriority",
  param = "priority", variants = { -2, 0, 2 }, minutes = 10,
}

threads { mode = "async", collisions = { priority = params.priority, cpu = 0 }, movement = { cpu = params.mover_core } }
collisions { search = "all_pairs", rule = "classic" }

-- Faint gravity between all bodies keeps the movement worker busy, and short frames leave neither worker a rest.
world { size = 160, self_gravity = true, G = 1e-4, dt = 1 / 500 }
local half, side = math.floor(params.count / 2), 2.6 * params.count ^ (1 / 3)
field { count = half, shape = "sphere", size = side, center = { -side / 2, 0, 0 }, velocity = { 25, 0, 0 }, color = "dodgerblue" }
field { count = half, shape = "sphere", size = side, center = { side / 2, 0, 0 }, velocity = { -25, 0, 0 }, color = "orange" }
look { shape = "spheres" }

on_reload = restart -- a saved change is measured afresh

local start

function update()
  local now = stats()
  start = start or now
  local colliding, moving = now.threads.collisions, now.threads.movement
  if now.frame == 0 or now.frame % 50 ~= 0 then return end

  if colliding.priority ~= params.priority then
    caveat(("The OS refused priority %d, so this run is at %d."):format(params.priority, colliding.priority))
  end
  if colliding.cpu < 0 or moving.cpu < 0 then caveat("The OS refused a core, so the workers may not be competing for one.") end
  local own, other = colliding.cpu_ms - start.threads.collisions.cpu_ms, moving.cpu_ms - start.threads.movement.cpu_ms
  if own + other > 0 then
    plot("collision worker's share, %", 100 * own / (own + other))
    outcome("collision worker's share of their CPU", 100 * own / (own + other), "%")
  else
    caveat("This system does not tell how much CPU a thread has used.")
  end
  outcome("priority granted", colliding.priority)
  outcome("collision passes", colliding.passes)
  outcome("movement passes", moving.passes)
  outcome("hits", now.collisions)
  if now.frame >= 500 then conclude() end
end
