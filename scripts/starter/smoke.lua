-- Runs the scenario for up to 60 frames without an error. Add what should be true of it; "rubble test ." runs it.
require("main")

local scenario_update = update

function update(dt)
  if scenario_update then scenario_update(dt) end
  assert(stats().kinetic_energy < math.huge, "the energy is not finite")
  if stats().frame >= 60 then quit() end
end
