-- In still air the top threads carry the cloth's weight. It catches the first ball whole, and the third tears it.
local expect = require("testing.expect")
require("cloth")

expect.after("init", function()
  set("wind", 0)
  set("beads", 16)
end)

expect.after("update", function()
  local frame, carried = stats().frame, 0
  if frame ~= 80 and frame ~= 200 then return end
  for thread in links() do
    expect.near(math.max((thread.a.pos - thread.b.pos):length() / thread.length, 1), 1, 0.002, "a thread's stretch")
    if thread.b.fixed then carried = carried + thread.tension end
  end
  if frame == 80 then expect.near(carried, 100 * 15 / 16, 0.1, "the load on the top row") end
  for ball in bodies("ball") do assert(ball.vel.z > -8, "the first ball has gone through") end
  assert(state.torn == 0, "the cloth has torn too soon")
end)

expect.finally(9, function() assert(state.torn > 3, "the cloth has held") end)
