-- The elastic hard-sphere fluid: pressure, mean free time, speeds and energy.
local trial, fluid = require("trial"), require("fluid")
local count = 1372

trial.run(function()
  for _, density in ipairs { 0.1, 0.3, 0.5, 0.7, 0.85 } do
    local span = 300 / fluid.hit_rate(density)
    local before = fluid.prepare(count, density)
    local after = trial.wait(span)
    span = after.time - before.time
    local pressure = 1 + (after.virial - before.virial) / (3 * count * span)
    local free_time = span * count / (2 * (after.collisions - before.collisions))
    trial.row("Pressure P / ρkT, ρ = " .. density, pressure, 1 + 2 / 3 * math.pi * density * fluid.contact(density), 0.01)
    trial.row("Mean free time, ρ = " .. density, free_time, 1 / fluid.hit_rate(density), 0.01)
    if density == 0.5 then
      trial.row("Mean free time, ρ = 0.5, against DynamO", free_time, 0.13031, 0.01)
      trial.row("Energy kept over 200,000 hits", after.kinetic_energy / before.kinetic_energy, 1, 1e-12)
    end
  end

  fluid.prepare(count, 0.3)
  for sphere in bodies() do sphere.vel = sphere.vel:normalize() * math.sqrt(3) end
  trial.wait(5)
  local samples, first, third, fourth = 100, 0, 0, 0
  for _ = 1, samples do
    trial.wait(0.5)
    for sphere in bodies() do
      local speed = sphere.vel:length()
      first, third, fourth = first + speed, third + speed ^ 3, fourth + speed ^ 4
    end
  end
  trial.row("Maxwell-Boltzmann, mean of v", first / (samples * count), math.sqrt(8 / math.pi), 0.002)
  trial.row("Maxwell-Boltzmann, mean of v³", third / (samples * count), 4 * math.sqrt(8 / math.pi), 0.005)
  trial.row("Maxwell-Boltzmann, mean of v⁴", fourth / (samples * count), 15, 0.01)
end)
