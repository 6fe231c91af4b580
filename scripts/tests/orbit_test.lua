-- Kepler's problem with GM = 1 and a semi-major axis of 1, in 600 steps a turn.
local trial = require("trial")

local period = 2 * math.pi
world { boundary = "open", dt = period / 600 }

local function energy(planet) return planet.vel:dot(planet.vel) / 2 - 1 / planet.pos:length() end

-- Returns the mean period, and the largest relative errors of the energy and the angular momentum.
local function orbit(eccentricity, turns)
  trial.clear()
  spawn { radius = 0.01, fixed = true, attracts = true }
  local nearest, speed = 1 - eccentricity, math.sqrt((1 + eccentricity) / (1 - eccentricity))
  local planet = spawn { radius = 0.01, pos = { nearest, 0, 0 }, vel = { 0, 0, speed } }
  local start, done, energy_error, turning_error = stats().time, 0, 0, 0
  while true do
    local before = planet.pos.z
    local now = trial.wait(world().dt).time
    energy_error = math.max(energy_error, math.abs(energy(planet) / -0.5 - 1))
    turning_error = math.max(turning_error, math.abs(planet.pos:cross(planet.vel):length() / (nearest * speed) - 1))
    if before < 0 and planet.pos.z >= 0 then done = done + 1 end
    if done == turns then return (now - planet.pos.z / planet.vel.z - start) / turns, energy_error, turning_error end
  end
end

trial.run(function()
  local time, energy_error = orbit(0, 8)
  trial.row("Circular orbit, period", time, period, 1e-4)
  trial.row("Circular orbit, worst error of the energy", energy_error, 0, 1e-6)
  local turning_error
  time, energy_error, turning_error = orbit(0.5, 8)
  trial.row("Eccentricity 0.5, period", time, period, 5e-4)
  trial.row("Eccentricity 0.5, worst error of the energy", energy_error, 0, 5e-4)
  trial.row("Eccentricity 0.5, worst error of the angular momentum", turning_error, 0, 1e-12)
end)
