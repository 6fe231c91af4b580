-- Build a queue that makes producers and consumers wait.
local proof = require("proof")

exercise {
  forbid = { "channel" },
  starter = [[
-- Build a bounded buffer: first in, first out, with room for just `capacity` values, for any number of threads.
-- put waits while it is full, and take while it is empty. Use no channel, and do not wait by going round a loop.
-- You have mutex(), condition(mutex) and semaphore(n).
--
-- Check it with: rubble grade bounded-buffer FILE

return function(capacity)
  local items = shared {}
  return {
    put = function(value)
      table.insert(items, value)
    end,
    take = function()
      return table.remove(items, 1)
    end,
  }
end
]],
}

-- A channel is a right answer, so the hand-in must be able to do all that a channel can, and nothing else.
local function model(capacity)
  local queue = channel(capacity)
  return { put = function(value) queue:send(value) end, take = function() return queue:receive() end }
end

local function new_buffer(make, capacity) return proof.build(make, { "put", "take" }, capacity) end

-- In a plan, each thread has a word: "?" takes, and any other letter is put. The first word is played before they start.
local function program(make, capacity, plan)
  return function()
    local buffer, jobs = new_buffer(make, capacity), {}
    for word in (plan .. " "):gmatch("(%S*) ") do
      jobs[#jobs + 1] = function()
        local did = {}
        for letter in word:gmatch(".") do
          if letter == "?" then
            did[#did + 1] = "takes " .. tostring((buffer.take()))
          else
            buffer.put(tonumber(letter) or letter)
            did[#did + 1] = "puts " .. letter
          end
        end
        return table.concat(did, ", ")
      end
    end
    local story = { "main " .. table.remove(jobs, 1)() }
    for i, did in ipairs(proof.together(jobs, "t")) do story[i + 1] = ("t%d %s"):format(i, did) end
    return ("at capacity %d, %s"):format(capacity, table.concat(story, "; "):gsub("^main ; ", ""))
  end
end

local function forbid_spin(found)
  local spin = found.spin or found.stall
  assert(not spin, "a thread must wait without spinning; " .. (spin or ""))
end

local function compare(make, capacity, plan)
  local right, found = explore(program(model, capacity, plan)), explore(program(make, capacity, plan), { steps = 600000 })
  if found.verdict == "error" then proof.refute(found) end
  forbid_spin(found)
  if found.verdict == "unfinished" then -- a spin that counts its rounds shows only where the wait never ends
    for _, endless in ipairs { "?", "ab" } do forbid_spin(explore(program(make, 1, endless), { steps = 50000 })) end
  end
  if found.verdict ~= right.verdict then proof.accept(found) end
  proof.outcomes(found, right.outcomes)
end

check { name = "values come out in the order they went in", points = 2, run = function(make)
  compare(make, 1, "a?0?a?")
  compare(make, 3, "ab?cd??11???f?")
  compare(make, 12, "abcdefghijkl??????mnopqr????????????")
end }

check { name = "put waits just while it is full, and take while it is empty", points = 2, run = function(make)
  for _, capacity in ipairs { 1, 2, 3, 12 } do
    local fill, drain = ("abcdefghijkl"):sub(1, capacity), ("?"):rep(capacity)
    for _, plan in ipairs { "?", fill, fill .. "z", fill .. "?yz", fill .. drain .. "?", fill .. drain .. fill .. "z" } do
      compare(make, capacity, plan)
    end
  end
end }

check { name = "one producer and one consumer", points = 2, run = function(make)
  compare(make, 1, " abc ???")
  compare(make, 2, " abcd ????")
end }

check { name = "several producers and consumers", points = 3, run = function(make)
  for capacity = 1, 2 do
    compare(make, capacity, " ab ? ?")
    compare(make, capacity, " ab c ???")
    compare(make, capacity, " a b ? ?")
  end
  compare(make, 2, "ab c d ????")
  compare(make, 1, "a b c ?") -- one producer must stay out, whoever gets in first
  compare(make, 1, " a ? ?")
  compare(make, 3, " abc ? ? ?")
  compare(make, 1, " a b c ???")
end }

check { name = "two buffers do not get in each other's way", run = function(make)
  proof.prove(function()
    local first, second = new_buffer(make, 1), new_buffer(make, 2)
    first.put("a")
    second.put("b")
    second.put("c")
    assert(second.take() == "b" and first.take() == "a", "a value came out of the wrong buffer")
  end)
end }
