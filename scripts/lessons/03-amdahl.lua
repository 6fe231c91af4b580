-- Speed-up and Amdahl's law: threads shorten only the part that they share.

param("workers", 2, { min = 1, max = 64, step = 1, help = "Threads that share the collision pass" })
param("painted", 1000, { min = 0, max = 20000, step = 100, help = "Bodies that the script paints in each frame, on one thread" })
param("count", 3000, { min = 100, max = 20000, step = 100, help = "More bodies make a longer pass" })

lesson {
  title = "Speed-up and Amdahl's law",
  question = "Threads share the collision pass, but the script paints the bodies alone. How much faster does the frame get?",
  predict = "If three quarters of a frame can be shared, what do two cores give? What do a thousand?",
  guesses = { "2 and 1,000", "1.75 and 750", "1.6 and about 4" },
  answer = 3,
  explanation = [[
    Two cores give 1.6, and a thousand give just under 4. If n cores share a part p of the work, the speed-up is
    1 / (1 - p + p / n), which is never above 1 / (1 - p). Waking the threads costs a little more, and more threads than cores
    add nothing. To gain more, shrink the part that cannot be shared.]],
  broken = [[
    parallel_for(1, n, collide)
    for i = 1, n do paint(i) end]],
  mended = [[
    parallel_for(1, n, collide)
    parallel_for(1, n, paint)]],
  terms = {
    "serial part: the work that one thread must do alone",
    "Amdahl's law: the serial part bounds the speed-up, however many cores there are",
  },
  code = "engine/worker/team.go: Share",
  param = "workers", variants = { 1, 2, 4 }, minutes = 15,
}

threads { mode = "lockstep", workers = 1 }
collisions { search = "all_pairs", rule = "classic" }

world { size = 3 * params.count ^ (1 / 3) }
field { count = params.count, dispersion = 4, color = "slategray" }
look { shape = "spheres" }

on_reload = restart -- a saved change is measured afresh

local function paint_by_speed()
  local left = params.painted
  for body in bodies() do
    if left == 0 then return end
    local heat = math.min(body.vel:length() / 12, 1)
    body.color, left = { heat, 0.4, 1 - heat }, left - 1
  end
end

-- One thread and the team take turns, so that both meet the same machine. Other programs can only slow a frame: keep the fastest.
local TURN = 6
local alone, team = { frame_ms = math.huge }, { frame_ms = math.huge }
local playing, cpu_ms = alone, 0
local core_ms, wanted_ms = 0, 0 -- over all passes: the CPU time that the threads got, and what a core each would have given

function update()
  local now = stats()
  local worker = now.threads.collisions
  if now.frame > 0 and now.frame_ms < playing.frame_ms then
    playing.frame_ms, playing.pass_ms = now.frame_ms, worker.pass_ms
  end
  if now.frame > 0 then
    local wanted = worker.pass_ms * math.min(threads().workers, now.cores)
    core_ms, wanted_ms = core_ms + math.min(worker.cpu_ms - cpu_ms, wanted), wanted_ms + wanted
  end
  cpu_ms = worker.cpu_ms
  playing = now.frame % (2 * TURN) < TURN and alone or team
  threads { workers = playing == team and params.workers or 1 }
  paint_by_speed()
  plot("frame, ms", now.frame_ms)
  if not team.pass_ms then return end

  local shared, cores = alone.pass_ms / alone.frame_ms, math.min(params.workers, now.cores)
  if cores < params.workers then caveat(("Only %d of the %d threads can have a core here."):format(cores, params.workers)) end
  outcome("share that threads can split", 100 * shared, "%")
  outcome("speed-up, measured", alone.frame_ms / team.frame_ms)
  outcome("speed-up, by Amdahl's law", 1 / (1 - shared + shared / cores))
  outcome("limit with endless cores", 1 / (1 - shared))
  if now.frame == 12 * TURN then
    if core_ms > 0 and core_ms < 0.8 * wanted_ms then caveat("The threads did not get a core each. Is the machine busy?") end
    conclude()
  end
end
