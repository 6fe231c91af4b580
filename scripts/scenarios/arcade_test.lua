-- Held keys turn and drive the ship, a shot splits a rock and scores, and the last hit on the ship ends the game.
local expect = require("testing.expect")

local held = {}
key_down = function(key) return held[key] or false end -- luacheck: ignore
require("arcade")

local ship

local function radii()
  local all = {}
  for rock in bodies("rock") do all[#all + 1] = rock.radius end
  return table.concat(all, " ")
end

-- What to do or check in each frame.
local play = {
  [0] = function()
    ship = bodies()()
    assert(radii() == "4 4 4 4", "the first wave is " .. radii())
    for rock in bodies("rock") do rock:remove() end
    spawn { pos = { 0, 15 }, radius = 4, mass = 64, tag = "rock" }
    held.space = true
  end,
  [1] = function() held.space = false end,
  [30] = function()
    assert(radii() == "2 2" and state.score == 25, "the shot left " .. radii())
    held.left = true
  end,
  [45] = function()
    expect.near(state.heading, math.pi / 2 + 1, 1e-9, "heading")
    held.left, held.up = false, true
  end,
  [60] = function()
    assert(ship.vel.x < -5 and ship.vel.y > 0, "the ship did not go where it points")
    state.lives, state.safe = 1, 0
    spawn { pos = ship.pos + ship.vel:normalize() * 3, radius = 1, tag = "rock" }
  end,
}

expect.after("update", function()
  local act = play[stats().frame]
  if act then act() end
end)

expect.finally(2, function() assert(state.lives == 0 and not ship.alive, "the game is not over") end)
