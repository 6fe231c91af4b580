-- Sell each seat once, with a critical section that is no longer than it must be.
local proof = require("proof")

exercise {
  starter = [[
-- Several clerks call sell(serve) at once. While seats are left, it takes the lowest, from 1 to `seats`, calls serve(seat) and
-- returns true. After that it returns false. No seat may be sold twice. To serve a guest is slow, so other clerks must be able
-- to sell meanwhile.
-- You have shared { ... } and mutex(), with lock() and unlock().
--
-- Check it with: rubble grade box-office FILE

return function(seats)
  local office = shared { sold = 0 }
  return function(serve)
    if office.sold == seats then return false end
    office.sold = office.sold + 1
    serve(office.sold)
    return true
  end
end
]],
}

-- Returns the seat of one sale, or "none".
local function sale(sell, while_serving)
  local served = {}
  local sold = sell(function(seat)
    served[#served + 1] = tostring(seat)
    if while_serving then while_serving() end
  end)
  assert(sold == (#served > 0) and #served <= 1, "sell must call serve once and return true, or not call it and return false")
  return served[1] or "none"
end

local function rush(make, seats, clerks, sales)
  proof.outcomes(proof.prove(function()
    local sell = proof.build(make, nil, seats)
    local all = proof.team(clerks, "clerk", function() return sale(sell) end)
    all[#all + 1] = sale(sell)
    table.sort(all)
    return ("of %d seats, the guests get %s"):format(seats, table.concat(all, " "))
  end), { ("of %d seats, the guests get %s"):format(seats, sales) })
end

check { name = "one clerk sells the seats in order, and then no more", run = function(make)
  proof.prove(function()
    for _, seats in ipairs { 0, 1, 12 } do
      local sell = proof.build(make, nil, seats)
      for i = 1, seats + 2 do
        local got, due = sale(sell), i <= seats and tostring(i) or "none"
        assert(got == due, ("of %d seats, guest %d gets %s and not %s"):format(seats, i, got, due))
      end
    end
  end)
end }

check { name = "no seat is sold twice", points = 2, run = function(make)
  rush(make, 3, 2, "1 2 3")
  rush(make, 4, 3, "1 2 3 4")
end }

check { name = "nor is the last one", points = 2, run = function(make)
  rush(make, 1, 2, "1 none none")
  rush(make, 2, 3, "1 2 none none")
end }

check { name = "two guests can be served at once", points = 2, run = function(make)
  proof.never_hangs(function()
    local sell, both = proof.build(make, nil, 2), barrier(2)
    proof.team(2, "clerk", function() sale(sell, function() both:wait() end) end)
  end, "while one clerk serves a guest, the other cannot sell")
end }
