-- While bodies come, merge, jump and go, and the box changes, a potential and a loop over neighbours find every pair.
local expect = require("expect")
world { size = 8, boundary = "wrap", dt = 0.01 }
response { kind = "merge" }
attribute("q", 1, { merge = "sum" })
field { count = 30, dispersion = 3, radius = 0.3 }

local function energy(r, a, b) --[[effect]] return r <= 2 and a.q * b.q * (2 - r) ^ 2 or 0 end
potential(energy, { range = 2 })

local function of_all_pairs()
  local total, side = 0, world().boundary == "wrap" and world().size.x
  local function fold(x) return side and x - side * math.floor(x / side + 0.5) or x end
  for a in bodies() do
    for b in bodies() do
      if a.id < b.id then
        local d = b.pos - a.pos
        total = total + energy(vec3(fold(d.x), fold(d.y), fold(d.z)):length(), a, b)
      end
    end
  end
  return total
end

local CHANGES = { [5] = { size = 7 }, [10] = { boundary = "reflect" }, [15] = { boundary = "open" } }

function update()
  local frame = stats().frame
  spawn { pos = { frame % 5 - 2, 1, frame % 3 }, radius = 0.1, q = -0.5 }
  each(function(body) --[[effect]]
    if body.id == frame then body:remove() elseif body.id % 13 == 0 then body.pos = body.pos * -0.9 end
  end)
  if CHANGES[frame] then world(CHANGES[frame]) end
  local wanted = of_all_pairs()
  expect.near(potential_energy(), wanted, 1e-10, "the potential's energy")
  expect.near(sum(function(a) --[[effect]]
    local half = 0
    for b, offset in a:near(2) do half = half + energy(offset:length(), a, b) / 2 end
    return half
  end), wanted, 1e-10, "the neighbours' energy")
  if frame == 20 then quit() end
end
