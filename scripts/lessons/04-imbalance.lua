-- Load imbalance: half of the rows is not half of the work.

param("split", "static", { choices = { "static", "dynamic" }, help = "Rows dealt out beforehand, or taken as threads come free" })
param("count", 4000, { min = 100, max = 20000, step = 100, help = "More bodies make a longer pass" })

lesson {
  title = "Load imbalance",
  question = "Each body is tested against every later one. One thread gets the orange half, the other the blue. Is that fair?",
  predict = "What share of the pair tests falls to the orange thread?",
  guesses = { "A half", "Two thirds", "Three quarters" },
  answer = 3,
  explanation = [[
    The orange thread gets three quarters. It tests each orange body against the other orange ones and against all the blue ones,
    while the blue thread has only pairs of blue ones. A pass lasts as long as its slowest thread, so the speed-up is 4/3 and
    not 2. If each thread takes the next small block of work when it comes free, both end together. Rubble does that by work
    stealing: each thread begins on its own half, and one that is done takes blocks from the far end of the other's.]],
  broken = [[
    -- thread k of 2
    for i = (k - 1) * n / 2 + 1, k * n / 2 do
      test_row(i)
    end]],
  mended = [[
    -- thread k of 2
    local i = next_row:add(1)
    while i <= n do
      test_row(i)
      i = next_row:add(1)
    end]],
  terms = { "load imbalance: some threads are done, and idle, while others still have work" },
  code = "engine/worker/queue.go: takenBy",
  param = "split", variants = { "static", "dynamic" }, minutes = 10,
}

threads { mode = "lockstep", workers = 2, fault = params.split == "static" and "static_split" }
collisions { search = "all_pairs", rule = "classic" }

local side = 2.4 * params.count ^ (1 / 3)
world { size = { 2 * side, side, side } }
field { count = math.floor(params.count / 2), size = side, center = { -side / 2, 0, 0 }, dispersion = 2, color = "orange" }
field { count = math.floor(params.count / 2), size = side, center = { side / 2, 0, 0 }, dispersion = 2, color = "dodgerblue" }
look { shape = "spheres" }

on_reload = restart -- a saved change is measured afresh

local start -- the threads' times run on through a restart
local fastest = math.huge -- other programs can only make a pass slower

function update()
  local now = stats()
  local worker = now.threads.collisions
  if worker.passes == 0 then return end
  if not start then
    start = worker.threads
    return
  end
  if now.cores == 1 then caveat("This machine has one core: the threads take turns, so an even split is no faster.") end

  local total, most, cpu = 0, 0, 0
  for i, thread in ipairs(worker.threads) do
    local busy = thread.busy_ms - (start[i] and start[i].busy_ms or 0)
    total, most, cpu = total + busy, math.max(most, busy), cpu + thread.cpu_ms - (start[i] and start[i].cpu_ms or 0)
    plot(thread.name .. ", ms at work", busy)
  end
  fastest = math.min(fastest, worker.pass_ms)
  outcome("busiest thread's share of the work", 100 * most / total, "%")
  outcome("fastest pass", fastest, "ms")
  outcome("pair tests in a pass", worker.pair_tests)
  if now.frame == 60 then
    if cpu < 0.75 * total then caveat("The threads often lost their cores, which blurs the times. Is the machine busy?") end
    conclude()
  end
end
