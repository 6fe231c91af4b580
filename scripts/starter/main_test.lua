-- Runs the scenario for 120 frames, and checks that its balls collide and gain no energy. "rubble test ." runs it.
require("main")

local scenario_update, first_energy = update, nil

function update(dt)
  if scenario_update then scenario_update(dt) end
  local now = stats()
  first_energy = first_energy or now.kinetic_energy
  if now.frame == 120 then
    assert(now.collisions > 0, "nothing collided")
    assert(now.kinetic_energy <= first_energy * (1 + 1e-9), "the balls gained energy")
    quit()
  end
end
