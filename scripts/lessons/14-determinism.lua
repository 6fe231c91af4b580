-- Determinism: the same start, played twice.
-- After each take, a body that did not end exactly where it did in the first turns red.

param("mode", "async", { choices = { "async", "lockstep" }, help = "Whether the main loop waits for each pass" })
param("count", 1500, { min = 100, max = 20000, step = 100, help = "Bodies in the gas" })

lesson {
  title = "Determinism",
  question = "The same gas is played twice from the same start, with a lock on every body. Does it end the same?",
  predict = "Locks rule out torn reads and lost updates. How many bodies end in another place?",
  guesses = { "None", "A few", "Nearly all" },
  answer = 3,
  explanation = [[
    In async mode, nearly all. Locks keep each access whole, but the OS still decides whether a body is tested before or after
    it moves, and every hit magnifies the difference. Lockstep fixes the order of the passes and of the hits, so every bit
    agrees.]],
  broken = [[
    collisions:set()
    movement:set()]],
  mended = [[
    collisions:set()
    collisions_done:wait()
    movement:set()
    movement_done:wait()]],
  terms = { "deterministic: the same start always gives the same result" },
  code = "engine/sim/lockstep.go: step",
  param = "mode", variants = { "async", "lockstep" }, exercise = "same-twice", minutes = 10,
}

threads { mode = params.mode, sync = "per_body", workers = 2 }

world { size = 1.8 * params.count ^ (1 / 3) }
field { count = params.count, dispersion = 5, color = "skyblue" }
look { shape = "spheres" }

on_reload = restart -- a saved change is measured afresh

local TAKE = 60
local frame, mode = 0, nil
local starts, ends = {}, {} -- of the first take

local function compare()
  local differing, farthest, i = 0, 0, 0
  for body in bodies() do
    i = i + 1
    ends[i] = ends[i] or body.pos
    local same = body.pos == ends[i]
    starts[i].color = same and "skyblue" or "red"
    differing, farthest = differing + (same and 0 or 1), math.max(farthest, (body.pos - ends[i]):length())
  end
  return differing, farthest
end

local function rewind()
  for body in bodies() do body:remove() end
  for _, start in ipairs(starts) do spawn(start) end
end

function update()
  if frame == 0 then
    mode = threads().mode
    for body in bodies() do starts[#starts + 1] = { pos = body.pos, vel = body.vel, color = "skyblue" } end
  elseif frame % TAKE == TAKE - 1 then
    threads { mode = "inline" } -- the last frame has no workers, so that no body is read in the middle of a pass
  elseif frame % TAKE == 0 then
    local differing, farthest = compare()
    if frame > TAKE then
      if differing == 0 and mode == "async" then caveat("The threads happened to take the same turns twice. Nothing promises that.") end
      outcome("bodies", #starts)
      outcome("bodies that ended elsewhere", differing)
      outcome("largest difference", farthest, "diameters")
      conclude()
    end
    rewind()
    threads { mode = mode }
  end
  hud(("take %d"):format(1 + frame / TAKE))
  frame = frame + 1
end
