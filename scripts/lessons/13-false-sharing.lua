-- Affinity and false sharing: threads that share no variable can still share a cache line.

param("counting", "each_test", { choices = { "each_test", "padded", "once_a_row" }, help = "How a thread adds to its counter in memory" })
param("core", 0, { min = 0, max = 63, step = 1, help = "The worker is pinned to this core, and its helper to the next" })
param("count", 2500, { min = 100, max = 20000, step = 100, help = "More bodies make a longer pass" })

lesson {
  title = "Affinity and false sharing",
  question = "Two threads, pinned to two cores, count their pair tests in different counters that lie side by side. Does the second help?",
  predict = "What is the speed-up from the second core?",
  guesses = { "Near 2", "Near 1, or below" },
  answer = 2,
  explanation = [[
    Near 1, or below. Cores own memory by the line of 64 bytes, so each addition takes the line from the other core. The variant
    padded makes just as many additions, to counters on lines of their own, and there the second core pays: so it was the sharing.
    They lie 128 bytes apart, as many processors fetch lines in pairs. Better still, count privately and add once a row.]],
  broken = [[
    // C: thread k adds to tests[k].n
    struct {
      atomic_long n;
    } tests[2];]],
  mended = [[
    // C: thread k adds to tests[k].n
    struct {
      alignas(128) atomic_long n;
    } tests[2];]],
  terms = {
    "cache line: the 64 bytes that a core fetches, and owns, at a time",
    "false sharing: threads write different variables in one cache line",
  },
  code = "engine/worker/faults.go: countOneByOne",
  param = "counting", variants = { "each_test", "padded", "once_a_row" }, minutes = 15,
}

local faults = { each_test = "false_sharing", padded = "padded_counters", once_a_row = false }
threads { mode = "lockstep", workers = 1, collisions = { cpu = params.core }, fault = faults[params.counting] }
collisions { search = "all_pairs", rule = "classic" }

world { size = 3 * params.count ^ (1 / 3) }
field { count = params.count, dispersion = 4, color = "mediumseagreen" }
look { shape = "spheres" }

on_reload = restart -- a saved change is measured afresh

-- One thread and two take turns, so that both meet the same machine. The fastest pass would mislead here: it may be one in which
-- the helper never got its core. So take the median of the latest.
local TURN, KEPT = 5, 30
local passes = { {}, {} } -- their times, by the number of threads
local cpu_ms, pair_cpu_ms, pair_ms = 0, 0, 0 -- to tell whether two threads really ran side by side

local function median(times)
  local sorted = { unpack(times) }
  table.sort(sorted)
  return sorted[math.ceil(#sorted / 2)]
end

function update()
  local now = stats()
  local worker, times = now.threads.collisions, passes[threads().workers]
  if worker.passes > 0 then table.insert(times, worker.pass_ms) end
  if times == passes[2] then pair_cpu_ms, pair_ms = pair_cpu_ms + worker.cpu_ms - cpu_ms, pair_ms + worker.pass_ms end
  cpu_ms = worker.cpu_ms
  if #times > KEPT then table.remove(times, 1) end
  threads { workers = now.frame % (2 * TURN) < TURN and 1 or 2 }
  plot("pass, ms", worker.pass_ms)
  if #passes[2] == 0 then return end

  if now.cores == 1 then caveat("This machine has one core, so there is no other cache to share a line with.") end
  if worker.cpu < 0 then caveat(("The OS refused core %d, so it chooses where the threads run."):format(params.core)) end
  local one, two = median(passes[1]), median(passes[2])
  outcome("pair tests in a pass", worker.pair_tests)
  outcome("pass on one core", one, "ms")
  outcome("pass on two cores", two, "ms")
  outcome("speed-up from the second core", one / two)
  if now.frame == 2 * KEPT then
    if pair_cpu_ms < 1.5 * pair_ms then caveat("The two threads often did not run side by side. Is the machine busy?") end
    conclude()
  end
end
