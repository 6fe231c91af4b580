-- Feed the philosophers with no deadlock, and not just one at a time.
local proof = require("proof")

exercise {
  starter = [[
-- A philosopher calls dine(seat, left, right, eat), with a seat from 1 to `seats` and two forks, which are mutexes. The right fork
-- is the left one of the next seat. Call eat() once, while holding both. Nobody may wait for ever, whether asleep or by
-- trying again and again. Any two who are not neighbours must be able to eat at the same time. There are at least two seats.
--
-- Check it with: rubble grade philosophers FILE

return function(seats)
  return function(seat, left, right, eat)
    left:lock()
    right:lock()
    eat()
    right:unlock()
    left:unlock()
  end
end
]],
}

-- Those at the listed seats have so many meals each. With `meet`, none stops eating before all have begun.
local function dinner(make, seats, hungry, meals, meet)
  return function()
    local dine, forks, all = proof.build(make, nil, seats), {}, meet and barrier(#hungry)
    for i = 1, seats do forks[i] = mutex("fork " .. i) end
    proof.team(#hungry, "diner", function(i)
      local seat, eaten, empty_handed = hungry[i], 0, false
      local left, right = forks[seat], forks[seat % seats + 1]
      for _ = 1, meals do
        dine(seat, left, right, function()
          -- To try a mutex is an error just for the thread that holds it.
          eaten, empty_handed = eaten + 1, empty_handed or pcall(left.try_lock, left) or pcall(right.try_lock, right)
          if all then all:wait() end
        end)
        assert(not empty_handed, ("seat %d eats without both forks"):format(seat))
      end
      assert(eaten == meals, ("seat %d ate %d times, and not %d"):format(seat, eaten, meals))
    end)
  end
end

check { name = "two philosophers eat, and eat again", run = function(make)
  local spin = proof.prove(dinner(make, 2, { 1, 2 }, 2)).spin
  assert(not spin, "those who try again and again can do so for ever; " .. (spin or ""))
end }

check { name = "three never deadlock", points = 2, run = function(make) proof.prove(dinner(make, 3, { 1, 2, 3 }, 1)) end }

check { name = "nor do four or five", points = 2, run = function(make)
  proof.probe(dinner(make, 4, { 1, 2, 3, 4 }, 1))
  proof.probe(dinner(make, 5, { 1, 2, 3, 4, 5 }, 1))
end }

check { name = "those who are not neighbours can eat together", points = 2, run = function(make)
  for seat = 1, 5 do
    local other = (seat + 1) % 5 + 1
    proof.never_hangs(dinner(make, 5, { seat, other }, 1, true), ("of 5 seats, %d and %d cannot eat at the same time"):format(seat, other))
  end
  proof.never_hangs(dinner(make, 6, { 2, 4, 6 }, 1, true), "of 6 seats, 2, 4 and 6 cannot eat at the same time")
end }
