-- A parallel sum: threads weigh 48 balls, and add the weights up.
local stage = require("stage")

-- Each variant returns weigh(1) + ... + weigh(count), and may use that many threads.
local variants = {}

function variants.shared_total(count, weigh, threads)
  local sum = shared { total = 0 }
  parallel_for(1, count, function(i)
    sum.total = sum.total + weigh(i)
  end, { threads = threads, chunk = 1 })
  return sum.total
end

function variants.locked_total(count, weigh, threads)
  local sum, lock = shared { total = 0 }, mutex()
  parallel_for(1, count, function(i)
    lock:lock()
    sum.total = sum.total + weigh(i)
    lock:unlock()
  end, { threads = threads, chunk = 1 })
  return sum.total
end

function variants.two_halves(count, weigh)
  local function add_up(first, last)
    local total = 0
    for i = first, last do total = total + weigh(i) end
    return total
  end
  local half = math.floor(count / 2)
  local a, b = thread(add_up, 1, half), thread(add_up, half + 1, count)
  return a:join() + b:join()
end

local sum = stage.choose({ "locked_total", "shared_total", "two_halves" }, variants)

lesson {
  title = "A parallel sum",
  question = "To weigh one of 48 balls takes a tenth of a second, so one thread needs 4.8 seconds for their sum. What do four need?",
  predict = "Four threads add to one total, under a mutex. How long do they take?",
  guesses = { "1.2 seconds", "About 2.4 seconds", "4.8 seconds" },
  answer = 3,
  explanation = [[
    The weighing is inside the critical section, so the threads take turns. Without the mutex they are quick and wrong: each writes
    over what the others added meanwhile. To weigh before locking would help, but it is best to share nothing. Each thread sums a
    part in a local variable, and the caller adds the parts.

    The mended code uses two threads. The exercise is to use any number, whether or not it divides the count.]],
  broken = [[
    parallel_for(1, count, function(i)
      lock:lock()
      sum.total = sum.total + weigh(i)
      lock:unlock()
    end)
    return sum.total]],
  mended = [[
    local function add_up(first, last)
      local total = 0
      for i = first, last do
        total = total + weigh(i)
      end
      return total
    end
    local a = thread(add_up, 1, half)
    local b = thread(add_up, half + 1, count)
    return a:join() + b:join()]],
  terms = {
    "reduction: many values are combined into one, by an operation such as + whose grouping does not matter",
    "data parallelism: threads do the same work on different parts of the data",
  },
  param = "code", exercise = "parallel-sum", minutes = 15,
}

stage.open()

local COUNT, THREADS = 48, 4
local balls, expected = {}, 0
local result, took

local function weight(i) return 1 + i * 7 % 5 end

local function place(i, height) return { 1.7 * ((i - 1) % 16 - 7.5), height - 1.5 * math.floor((i - 1) / 16) } end

function init()
  stage.prove(function() assert(sum(3, function(i) return 10 ^ i end, 2) == 1110, "the sum is wrong") end)

  for i = 1, COUNT do
    balls[i] = { body = stage.actor(place(i, 6.5), "slategray", 0.3 + 0.07 * weight(i)), progress = atomic(0) }
    expected = expected + weight(i)
  end
  result = atomic(false)
  thread({ name = "caller" }, function()
    result:set(sum(COUNT, function(i)
      local ball = assert(balls[i], "there is no such ball")
      ball.progress:set(1)
      sleep(0.1)
      ball.progress:set(2)
      return weight(i)
    end, THREADS) or 0)
  end)
end

function update()
  for i, ball in ipairs(balls) do
    local now = ball.progress:get()
    ball.body.color = now == 0 and "slategray" or now == 1 and "gold" or stage.COLORS[1]
    stage.glide(ball.body, place(i, now == 2 and -1.5 or 6.5))
  end
  draw.line({ -14, 1 }, { 14, 1 }, stage.INK)
  stage.say("weighed", { -12.5, 0.2 })

  local found = result:get()
  if not found then return stage.say(("%.1f s"):format(stats().time), { 0, -6.8 }) end
  took = took or math.floor(10 * stats().time + 0.5) / 10
  stage.say(("After %g s the sum is %g, of %g"):format(took, found, expected), { 0, -6.8 }, found ~= expected and stage.FAULT or nil)
  outcome(("the sum, which should be %d"):format(expected), found)
  outcome("it took", took, "s")
  conclude()
end
