-- Lock two bodies for a bounce, with no circular wait.
local proof = require("proof")

exercise { starter = [[
-- Each body has a number `id` and a `mutex`. Call bounce() once, while this thread holds the mutexes of both bodies.
-- Other threads do the same with the same bodies, in any order, and none may wait for ever.
--
-- Check it with: rubble grade no-deadlock FILE

return function(a, b, bounce)
  a.mutex:lock()
  b.mutex:lock()
  bounce()
  b.mutex:unlock()
  a.mutex:unlock()
end
]] }

-- Each of the bounces is two bodies' ids, and has a thread. With `meet`, they must all be under way at once.
local function prove(with_both, bounces, meet)
  assert(type(with_both) == "function", "the file must return a function that takes two bodies and a bounce")
  proof.prove(function()
    local all, jobs, under_way = {}, {}, barrier(meet and #bounces or 1)
    for id = 1, 4 do all[id] = { id = id, mutex = mutex("body " .. id) } end
    for i, pair in ipairs(bounces) do
      jobs[i] = function()
        local calls, unlocked = 0, nil -- the hand-in could catch an error in bounce
        with_both(all[pair[1]], all[pair[2]], function()
          calls = calls + 1
          for _, id in ipairs(pair) do
            -- To try a mutex is an error just for the thread that holds it.
            if pcall(all[id].mutex.try_lock, all[id].mutex) then unlocked = id end
          end
          if meet then under_way:wait() end
        end)
        assert(not unlocked, "bounce was called without the mutex of body " .. tostring(unlocked))
        assert(calls == 1, ("bounce was called %d times, and not once"):format(calls))
      end
    end
    proof.together(jobs, "t")
  end)
end

check { name = "two bounces of one pair, in the same order", run = function(given) prove(given, { { 1, 2 }, { 1, 2 } }) end }
check { name = "and in opposite orders", points = 2, run = function(given)
  for a = 1, 4 do
    for b = 1, a - 1 do prove(given, { { a, b }, { b, a } }) end
  end
end }
check { name = "three in a circle", points = 2, run = function(given)
  prove(given, { { 1, 2 }, { 2, 3 }, { 3, 1 } })
  prove(given, { { 4, 3 }, { 3, 2 }, { 2, 4 } })
end }
check { name = "two pairs can bounce at once", run = function(given) prove(given, { { 1, 2 }, { 4, 3 } }, true) end }
