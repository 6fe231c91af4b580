-- Start and join: three jobs, and the thread that needs their results.
local stage = require("stage")

-- Each variant runs the jobs, and returns a list of their results.
local variants = {}

function variants.no_join(jobs)
  local results = shared {}
  for i, job in ipairs(jobs) do
    thread(function() results[i] = job() end)
  end
  return results
end

function variants.join_at_once(jobs)
  local results = {}
  for i, job in ipairs(jobs) do
    results[i] = thread(job):join()
  end
  return results
end

function variants.join_later(jobs)
  local a, b, c = thread(jobs[1]), thread(jobs[2]), thread(jobs[3])
  return { a:join(), b:join(), (c:join()) }
end

local run_all = stage.choose({ "join_at_once", "no_join", "join_later" }, variants)

lesson {
  title = "Start and join",
  question = "Three jobs take 1, 2 and 1.5 seconds. Each gets a thread, and the caller needs all three results. When does it have them?",
  predict = "This code joins each thread as soon as it has started it. How long does it take?",
  guesses = { "No time at all", "2 seconds", "4.5 seconds" },
  answer = 3,
  explanation = [[
    A join waits, so the second job starts only when the first has ended, and the threads gain nothing. With no join the caller
    goes on at once, and reads results that are not there yet. Start all, and then join all: that takes as long as the longest job.]],
  broken = [[
    local a = thread(jobs[1]):join()
    local b = thread(jobs[2]):join()
    local c = thread(jobs[3]):join()
    return { a, b, c }]],
  mended = [[
    local a = thread(jobs[1])
    local b = thread(jobs[2])
    local c = thread(jobs[3])
    return { a:join(), b:join(), c:join() }]],
  terms = {
    "start: to make a thread that runs a function, while the caller goes on. Also called fork, or spawn",
    "join: to wait until a thread has ended. The caller then sees all that the thread did",
    "concurrent: under way at the same time, in no promised order",
  },
  param = "code", exercise = "run-all", minutes = 15,
}

stage.open()

local SECONDS, START, FINISH = { 1, 2, 1.5 }, -9, 9
local runners = {}
local delivered
local most, returned = 0, nil

function init()
  local jobs, count = {}, atomic(false)
  for i, seconds in ipairs(SECONDS) do
    local running = atomic(false)
    local color = stage.COLORS[i + 1] -- that of its lane, which comes after the caller's
    runners[i] = { body = stage.actor({ START, 7.5 - 3 * i }, color), running = running }
    jobs[i] = function()
      running:set(true)
      sleep(seconds)
      running:set(false)
      return seconds
    end
  end
  delivered = count
  thread({ name = "caller" }, function()
    local results, right = run_all(jobs), 0
    for i, seconds in ipairs(SECONDS) do right = right + (results[i] == seconds and 1 or 0) end
    count:set(right)
  end)
end

function update()
  local now, at_once = stats(), 0
  for i, runner in ipairs(runners) do
    local running, y = runner.running:get(), 7.5 - 3 * i
    at_once, runner.body.vel = at_once + (running and 1 or 0), { running and (FINISH - START) / SECONDS[i] or 0, 0 }
    draw.line({ START, y - 0.8 }, { FINISH, y - 0.8 }, stage.INK)
    stage.say(("job %d"):format(i), { START - 2.5, y })
  end
  most = math.max(most, at_once)

  local count = delivered:get()
  returned = returned or count and math.floor(2 * now.time + 0.5) / 2
  if returned then
    stage.say(("After %g s the caller went on, with %d of 3 results"):format(returned, count), { 0, -5 }, count < 3 and stage.FAULT or nil)
    outcome("the caller went on after", returned, "s")
    outcome("results that it had, of 3", count)
  else
    stage.say(("The caller waits: %.1f s"):format(now.time), { 0, -5 })
  end
  outcome("most jobs under way at once", most)
  if now.time > 5 or returned and at_once == 0 and now.time > 2 then conclude() end
end
