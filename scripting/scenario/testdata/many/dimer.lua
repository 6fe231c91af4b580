-- A Morse dimer swings with the frequency that the curvature of its well gives, and keeps its energy.
local expect = require("expect")
local depth, width, rest, light, heavy = 5, 1.5, 2, 1, 3
world { boundary = "open", dt = 0.002 }
potential(function(r) --[[effect]] return depth * (1 - math.exp(-width * (r - rest))) ^ 2 end)
local a, b = spawn { mass = light }, spawn { pos = { rest + 1e-3, 0, 0 }, mass = heavy }
local period = 2 * math.pi / (width * math.sqrt(2 * depth * (light + heavy) / (light * heavy)))
local start

function update()
  local now = stats()
  start = start or potential_energy()
  expect.near(now.kinetic_energy + potential_energy(), start, 1e-4 * start, "energy")
  expect.near(now.momentum:length(), 0, 1e-15, "momentum")
  expect.near(b.pos.x - a.pos.x - rest, 1e-3 * math.cos(2 * math.pi * now.time / period), 4e-6, "stretch")
  if now.time > period then quit() end
end
