-- Conway's life on a wrapping lattice: a glider goes round and comes back, so all cells saw the generation before.
local expect = require("expect")
local side, glider = 8, { [1] = 1, [10] = 1, [16] = 1, [17] = 1, [18] = 1 }
world { flat = true, size = { side, side }, boundary = "wrap" }
attribute("live", 0)
for i = 0, side * side - 1 do
  spawn { pos = { i % side - side / 2, math.floor(i / side) - side / 2 }, radius = 0.2, fixed = true, live = glider[i] }
end

function init()
  for _ = 1, 4 * side do
    each(function(cell) --[[effect]]
      local count = 0
      for other in cell:near(1.5) do count = count + other.live end
      cell.live = (count == 3 or count == 2 and cell.live == 1) and 1 or 0
    end)
    expect.equal(sum(function(cell) return cell.live end), 5, "live cells")
  end
  for cell in bodies() do expect.equal(cell.live, glider[cell.id - 1] or 0, "cell " .. cell.id) end
  quit()
end
