-- The textbook's programs, each right and wrong. The right ones also run on real threads, where they must have no data race.
local right = {}
local function expect(what, program, verdict, options)
  local found = explore(program, options)
  assert(found.verdict == verdict, ("%s: %s, not %s\n%s"):format(what, found.verdict, verdict, found.report))
  if verdict == "ok" then right[what] = program end
  return found
end

local function contest(threads, rounds, make)
  return function()
    local inside, enter, leave = atomic(0), make(threads)
    parallel_for(1, threads, function(i)
      for _ = 1, rounds do
        enter(i)
        assert(inside:add(1) == 1, "both are inside")
        inside:add(-1)
        leave(i)
      end
    end, { threads = threads })
  end
end

local function dekker(fenced, backs_off)
  return function()
    local s, fence = shared { false, false, turn = 1 }, atomic(0)
    local function raise(i)
      s[i] = true
      if fenced then fence:get() end
    end
    return function(i)
      raise(i)
      while s[3 - i] do
        if backs_off and s.turn ~= i then
          s[i] = false
          while s.turn ~= i do end
          raise(i)
        end
      end
    end, function(i) s.turn = 3 - i s[i] = false end
  end
end
expect("Dekker", contest(2, 2, dekker(false, true)), "race")
expect("Dekker with store buffers", contest(2, 1, dekker(false, true)), "error", { memory = "tso" })
expect("Dekker with a fence", contest(2, 2, dekker(true, true)), "race", { memory = "tso" })
expect("Dekker with no backing off", contest(2, 1, dekker(false, false)), "livelock")

local function bakery(chooses)
  return function(threads)
    local choosing, number = {}, {}
    for i = 1, threads do choosing[i], number[i] = atomic(false), atomic(0) end
    return function(i)
      choosing[i]:set(chooses)
      local mine = 0
      for k = 1, threads do mine = math.max(mine, number[k]:get() + 1) end
      number[i]:set(mine)
      choosing[i]:set(false)
      for k = 1, threads do
        while choosing[k]:get() do end
        repeat local other = number[k]:get() until other == 0 or other > mine or other == mine and k >= i
      end
    end, function(i) number[i]:set(0) end
  end
end
expect("bakery", contest(2, 2, bakery(true)), "ok")
expect("bakery of three", contest(3, 1, bakery(true)), "ok")
expect("bakery with no choosing", contest(2, 1, bakery(false)), "error")

local function ticket(draw)
  return function()
    local tickets, serving = atomic(0), atomic(1)
    return function() local mine = draw(tickets) while serving:get() ~= mine do end end, function() serving:add(1) end
  end
end
expect("ticket", contest(3, 2, ticket(function(t) return t:add(1) end)), "ok")
expect("ticket in two steps", contest(2, 1, ticket(function(t) local n = t:get() + 1 t:set(n) return n end)), "error")

local function readers_and_writer(guarded)
  return function()
    local s, count_lock, room = shared { readers = 0, data = 0 }, mutex(), semaphore(1)
    local function count(change, at, then_)
      if guarded then count_lock:lock() end
      s.readers = s.readers + change
      if s.readers == at then then_(room) end
      if guarded then count_lock:unlock() end
    end
    local function read()
      count(1, 1, room.wait)
      local seen = s.data
      count(-1, 0, room.signal)
      assert(seen ~= 1, "half a write was read")
      return seen
    end
    local a, b = thread(read), thread(read)
    room:wait() s.data = 1 s.data = 2 room:signal()
    return a:join() + b:join()
  end
end
assert(table.concat(expect("readers and a writer", readers_and_writer(true), "ok").outcomes, " ") == "0 2 4")
expect("readers with an unguarded count", readers_and_writer(false), "error")

local function barber(customers_signal_first)
  return function()
    local s, m, customers, chair = shared { waiting = 0, open = true }, mutex(), semaphore(0), semaphore(0)
    local cutter = thread(function()
      for cuts = 0, math.huge do
        customers:wait()
        m:lock()
        if not s.open then m:unlock() return cuts end
        s.waiting = s.waiting - 1
        m:unlock()
        chair:signal()
      end
    end)
    parallel_for(1, 3, function()
      m:lock()
      if s.waiting == 1 then return m:unlock() end
      s.waiting = s.waiting + 1
      customers:signal()
      if customers_signal_first then m:unlock() chair:wait() else chair:wait() m:unlock() end
    end, { threads = 3 })
    m:lock() s.open = false m:unlock()
    customers:signal()
    return cutter:join()
  end
end
assert(table.concat(expect("the sleeping barber", barber(true), "ok").outcomes, " ") == "1 2 3")
expect("a customer who waits with the mutex", barber(false), "deadlock")

local function turnstiles(count)
  return function()
    local s, m, gates, round = shared { n = 0 }, mutex(), { semaphore(0), semaphore(0) }, { atomic(0), atomic(0) }
    local function pass(gate)
      m:lock()
      s.n = s.n + 1
      if s.n == 2 then s.n = 0 gate:signal() gate:signal() end
      m:unlock()
      gate:wait()
    end
    parallel_for(1, 2, function(i)
      for r = 1, 2 do
        round[i]:set(r)
        for gate = 1, count do pass(gates[gate]) end
        assert(round[3 - i]:get() >= r, "one thread has lapped the other")
      end
    end)
  end
end
expect("a barrier of two turnstiles", turnstiles(2), "ok")
expect("a barrier of one", turnstiles(1), "error")

local function wake_up(checks_under_the_lock)
  return function()
    local ready, m = atomic(false), mutex()
    local changed = condition(m)
    local waker = thread(function() m:lock() ready:set(true) changed:signal() m:unlock() end)
    local was_ready = ready:get()
    m:lock()
    if checks_under_the_lock then was_ready = ready:get() end
    if not was_ready then changed:wait() end
    m:unlock()
    waker:join()
  end
end
expect("a wake-up", wake_up(true), "ok")
assert(expect("a lost wake-up", wake_up(false), "deadlock").report:find("main waits on the condition changed"))

local function stack(reuses_nodes)
  return function()
    local top = atomic()
    local function push(node) repeat local old = top:get() node.below:set(old) until top:cas(old, node) end
    local function pop()
      while true do
        local node = top:get()
        if top:cas(node, node.below:get()) then return node end
      end
    end
    local function new(name) return shared { name = name, below = atomic() } end
    for name in ("cba"):gmatch(".") do push(new(name)) end
    local slow = thread(pop)
    local first, second = pop(), pop()
    push(reuses_nodes and first or new(first.name))
    assert(slow:join() ~= second and top:get() ~= second, "a node that was taken is on top")
  end
end
expect("a lock-free stack", stack(false), "ok")
expect("ABA", stack(true), "error")

local function lazy(publishes_early, plain)
  return function()
    local box, made, m = shared {}, atomic(), mutex()
    local function find() if plain then return box.it end return made:get() end
    local function publish(it) if plain then box.it = it else made:set(it) end end
    parallel_for(1, 2, function()
      if not find() then
        m:lock()
        if not find() then
          local it = shared {}
          if publishes_early then publish(it) end
          it.value = 42
          publish(it)
        end
        m:unlock()
      end
      assert(find().value == 42, "it is half made")
    end)
  end
end
expect("double-checked locking on an atomic", lazy(false, false), "ok")
expect("on a plain field", lazy(false, true), "race")
expect("published early", lazy(true, false), "error")

-- The polite can dance for ever, but need not: that is a spin, and no livelock.
assert(expect("after you", function()
  local forks = { mutex(), mutex() }
  parallel_for(1, 2, function(i)
    forks[i]:lock()
    while not forks[3 - i]:try_lock() do forks[i]:unlock() forks[i]:lock() end
    forks[1]:unlock() forks[2]:unlock()
  end)
end, "ok").spin)

local function handed_over(make, give, take)
  return function()
    local s, by = shared {}, make()
    local taker = thread(function() take(by) s.n = s.n + 1 end)
    s.n = 1
    give(by)
    taker:join()
    assert(s.n == 2)
  end
end
local function call(method) return function(object) object[method](object) end end
local function send(to) to:send(1) end
expect("by an event", handed_over(event, call "set", call "wait"), "ok")
expect("by a barrier", handed_over(function() return barrier(2) end, call "wait", call "wait"), "ok")
expect("by closing", handed_over(channel, call "close", call "receive"), "ok")
expect("by receiving where the two sides meet", handed_over(channel, call "receive", send), "ok")
expect("by making room", handed_over(function() local c = channel(1) send(c) return c end, call "receive", send), "ok")
expect("by receiving where there is room", handed_over(function() return channel(1) end, call "receive", send), "error")

function init()
  for _, schedule in ipairs { "os", "seeded", "seeded", "seeded" } do
    threads { schedule = schedule }
    for what, program in pairs(right) do
      program()
      assert(stats().races.data_races == 0, what)
    end
  end
  quit()
end
