-- Diffusion in the elastic fluid, and the cooling of an inelastic one.
local trial, fluid = require("trial"), require("fluid")
local count = 1372

local function squared_distance(from)
  local sum = 0
  for sphere in bodies() do sum = sum + (sphere.unwrapped - from[sphere]):length() ^ 2 end
  return sum / count
end

-- The slope of the mean squared distance, once the spheres have forgotten their first velocities.
local function diffusion(density)
  fluid.prepare(count, density)
  local repeats, sum = 8, 0
  for _ = 1, repeats do
    local from = {}
    for sphere in bodies() do from[sphere] = sphere.unwrapped end
    local early_time, early = trial.wait(10 / fluid.hit_rate(density)).time, squared_distance(from)
    local late_time, late = trial.wait(20 / fluid.hit_rate(density)).time, squared_distance(from)
    sum = sum + (late - early) / (6 * (late_time - early_time))
  end
  return sum / repeats
end

trial.run(function()
  trial.row("Diffusion, ρ = 0.1, against Enskog", diffusion(0.1), 1.5 / fluid.hit_rate(0.1), 0.05)
  trial.row("Diffusion, ρ = 0.5, against DynamO", diffusion(0.5), 0.247, 0.06)

  for _, restitution in ipairs { 0.95, 0.9, 0.8 } do
    local before = fluid.prepare(2048, 0.1)
    response { restitution = restitution }
    local tau = 6 / ((1 - restitution ^ 2) * fluid.hit_rate(0.1))
    local after = trial.wait(tau)
    local haff = (1 + (after.time - before.time) / tau) ^ -2
    trial.row("Haff's law, energy left at τ, e = " .. restitution, after.kinetic_energy / before.kinetic_energy, haff, 0.04)
  end
end)
