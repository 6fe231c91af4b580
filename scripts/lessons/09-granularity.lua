-- Lock granularity: what each kind of synchronisation protects, and whom it keeps waiting.
-- First the threads run freely, to time them. Then one bounce is paused half done, and the script tries to push every body.

param("sync", "mutex", { choices = { "none", "mutex", "per_body", "snapshot" }, help = "How the threads synchronise" })
param("count", 2000, { min = 100, max = 20000, step = 100, help = "More bodies make a longer pass" })

lesson {
  title = "Lock granularity",
  question = "The script stirs a gas while the workers run. Which synchronisation loses no push, and keeps nobody waiting?",
  predict = "While the worker bounces one pair, how many bodies are locked under one mutex? And with a lock per body? They turn red.",
  guesses = { "2 and 2", "All of them, and 2", "All of them, and 1" },
  answer = 2,
  explanation = [[
    With no synchronisation nothing is locked, and updates are lost. One mutex locks every body for a whole pass, so the
    threads take turns and the frame waits. A lock per body locks just two, but every access pays for a lock. A snapshot
    locks none, and pays with a copy and with older data.]],
  broken = [[
    world_lock:lock()
    for a, b in touching() do
      bounce(a, b)
    end
    world_lock:unlock()]],
  mended = [[
    for a, b in touching() do  -- a is the older
      a.lock:lock()
      b.lock:lock()
      bounce(a, b)
      b.lock:unlock()
      a.lock:unlock()
    end]],
  terms = {
    "granularity: how much one lock guards: coarse if it is much, fine if it is little",
    "contention: threads want the same lock at the same time, so they wait",
  },
  code = "engine/async/sync.go: withPairLocks",
  param = "sync", variants = { "none", "mutex", "per_body", "snapshot" }, minutes = 20,
}

threads { mode = "async", sync = params.sync }
collisions { search = "all_pairs", rule = "classic" }

world { size = 2.5 * params.count ^ (1 / 3), boundary = "wrap" } -- no walls, so only pushes change the momentum
field { count = 50, dispersion = 3, color = "gold", tag = "stirred" }
field { count = params.count - 50, dispersion = 3, color = "slategray" }
look { shape = "spheres" }

on_reload = restart -- a saved change is measured afresh

local FREE_FRAMES = 30
local frame_ms, probed = 0, false

-- What is left beyond the ninth decimal is only the arithmetic's own error.
local function rounded(value) return math.floor(value * 1e9 + 0.5) / 1e9 end

local function stir()
  for body in bodies("stirred") do body:push(body.pos:cross { 0, 0.01, 0 }) end
end

local function probe()
  advance("movement", "wait") -- paused there, it holds no lock
  if advance("collisions", "write_back").point ~= "write_back" then return false end

  local before, locked, given = stats(), {}, 0
  for body in bodies() do
    -- A write that needs a paused worker's lock is an error, since it would wait for ever.
    if pcall(body.push, body, { 0.1, 0, 0 }) then given = given + 0.1 else locked[#locked + 1] = body end
  end
  advance("collisions", "wait")
  advance("movement", "wait")
  local after = stats()
  for _, body in ipairs(locked) do body.color = "red" end
  outcome("held bounce: bodies locked", #locked)
  outcome("held bounce: lost updates", after.races.lost_updates - before.races.lost_updates)
  outcome("held bounce: momentum lost", rounded(before.momentum.x + given - after.momentum.x))
  release("collisions")
  release("movement")
  return true
end

function update()
  local now = stats()
  plot("frame, ms", now.frame_ms)
  if now.frame > FREE_FRAMES and not probed then
    probed = probe()
    if probed then conclude() end
    return
  end
  stir()
  if now.frame > 0 and now.frame <= FREE_FRAMES then
    frame_ms = frame_ms + now.frame_ms
    outcome("running: mean frame", frame_ms / now.frame, "ms")
    outcome("running: collision passes", now.threads.collisions.passes / now.real_time, "a second")
    outcome("running: movement passes", now.threads.movement.passes / now.real_time, "a second")
    outcome("running: waits for a lock", now.races.lock_waits)
    outcome("running: lost updates", now.races.lost_updates)
  end
end
