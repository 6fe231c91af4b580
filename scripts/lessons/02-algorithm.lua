-- Algorithm before threads: a grid on one core against all pairs on every core.

param("search", "all_pairs", { choices = { "all_pairs", "all_pairs_every_core", "grid" }, help = "How touching pairs are found" })
param("count", 4000, { min = 100, max = 20000, step = 100, help = "Double it, and watch the pair tests" })

lesson {
  title = "Algorithm before threads",
  question = "The collision pass is too slow. Do you give it every core, or a grid that tests only neighbours?",
  predict = "How many cores would the search of all pairs need to match the grid on one?",
  guesses = { "2 or 3", "About 10, and more as the bodies get more", "No number of cores would do" },
  answer = 2,
  explanation = [[
    Divide the two times to get the number of cores. Testing all pairs takes n(n-1)/2 tests, so twice the bodies cost four times
    as much, and more cores only divide that by a constant. The grid finds the same hits, and its work grows only as n does.]],
  broken = [[
    for i = 1, n do
      for j = i + 1, n do
        test(i, j)
      end
    end]],
  mended = [[
    sort_into_cells()
    for i = 1, n do
      for j in later_neighbours(i) do
        test(i, j)
      end
    end]],
  terms = { "speed-up: the time before, divided by the time after" },
  code = "engine/physics/broad/broad.go: everyOverlap",
  param = "search", variants = { "all_pairs", "all_pairs_every_core", "grid" }, exercise = "few-pair-tests", minutes = 10,
}

local cores = stats().cores

collisions { search = params.search == "grid" and "grid" or "all_pairs", rule = "classic" }
threads { mode = "lockstep", workers = params.search == "all_pairs_every_core" and cores or 1 }

world { size = 3 * params.count ^ (1 / 3) } -- as crowded at any count
field { count = params.count, dispersion = 4, color = "slategray" }
look { shape = "spheres" }

on_reload = restart -- a saved change is measured afresh

local FRAMES = 30
local fastest = math.huge -- other programs can only make a pass slower
local cpu_ms, cores_used

function on_collision(a, b) a.color, b.color = "orange", "orange" end

function update()
  local now = stats()
  local worker = now.threads.collisions
  local used = worker.cpu_ms - (cpu_ms or 0)
  cpu_ms = worker.cpu_ms
  if worker.passes < 2 then return end
  if cores == 1 then caveat("This machine has one core, so every core is no more than one.") end

  if worker.pass_ms < fastest then fastest, cores_used = worker.pass_ms, used / worker.pass_ms end
  plot("pass, ms", worker.pass_ms)
  outcome("threads", threads().workers)
  outcome("pair tests in a pass", worker.pair_tests)
  outcome("fastest pass", fastest, "ms")
  if now.frame == FRAMES then
    if threads().workers > 1 and cores_used < 0.75 * cores then caveat("The threads did not get every core. Is the machine busy?") end
    outcome("hits in 30 frames", now.collisions)
    conclude()
  end
end
