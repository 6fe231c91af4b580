-- Sparse and deleted keys. It passes in lua5.1 too.
local function count(t)
  local n = 0
  for _ in pairs(t) do n = n + 1 end
  return n
end

do -- a far key is like any other
  local t = { 1, 2, 3, [1e6] = "far" }
  assert(t[1e6] == "far" and rawget(t, 1e6) == "far" and table.maxn(t) == 1e6 and count(t) == 4)
  t[5000] = "put"
  assert(table.concat(t, " ", 1, 3) == "1 2 3" and unpack(t, 5000, 5000) == "put")
  t[1e6], t[5000], t[2e6] = nil, nil, nil
  assert(count(t) == 3 and #t == 3 and next({ [500] = false }) == 500)
  assert(("x"):rep(30):gsub("()x", { [20] = "y" }):find("y") == 20)
end

do -- also when the list reaches it
  local t = { [50] = 50, [51] = 51 }
  for i = 1, 49 do t[i] = i end
  assert(#t == 51 and table.concat(t, " ", 49) == "49 50 51")
  local made = { [20] = "lost", [31] = 31, [900] = 900, unpack(t, 1, 30) }
  assert(made[20] == 20 and made[31] == 31 and count(made) == 32)
end

do -- metamethods see it as any other key
  local calls = 0
  local base = setmetatable({ [700] = "base" }, {
    __index = function(_, key) return key end,
    __newindex = function(t, key, value) calls = calls + 1 rawset(t, key, value) end,
  })
  local front = setmetatable({}, { __index = base, __newindex = base })
  assert(front[700] == "base" and front[800] == 800)
  front[700], front[800] = 1, 2
  front[800] = 3
  assert(calls == 1 and next(front) == nil and base[700] == 1 and rawget(base, 800) == 3)
  front[800] = nil
  assert(calls == 1 and front[800] == 800)
end

do -- the table and the key may be the variable that is set, or one that a closure shares
  local t, key = { [300] = { [400] = 500 } }, 300
  local function both() return t, key end
  t = t[key]
  key = t[400]
  t[key] = t
  key = t[key]
  assert(key == t and both() == t and select(2, both()) == t)
end

do -- a loop goes on from a key that it deleted, also after a pause
  local t, seen = {}, 0
  for i = 1, 300 do t["k" .. i], t[i * 100] = i, i end
  local step = coroutine.wrap(function()
    for key in pairs(t) do
      t[key], seen = nil, seen + 1
      coroutine.yield(true)
    end
  end)
  while step() do assert(count(t) == 600 - seen) end
  assert(seen == 600 and next(t) == nil)
end

-- Random work on a table agrees with the same work on string keys.
local seed = 1
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end
for round = 1, 24 do
  local t, model, span, drift = {}, {}, 4 ^ (round % 4 + 2), round % 3
  for i = 1, 1200 do
    local key, action = random(span) + drift * i, random(6)
    if action == 1 then
      key = #t + 1
      assert(t[key] == nil and (key == 1 or t[key - 1] ~= nil))
      table.insert(t, i)
    elseif action == 2 then
      rawset(t, key, i)
    elseif action == 3 then
      t[key] = i
    else
      key = action == 4 and next(t) or key
      t[key] = nil
    end
    model["k" .. key] = action <= 3 and i or nil
    key = random(span) + drift * i
    assert(t[key] == model["k" .. key])
  end
  for key, value in pairs(t) do assert(model["k" .. key] == value and t[key] == value) end
  assert(count(t) == count(model))
end
