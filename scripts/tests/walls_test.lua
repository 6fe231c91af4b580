-- Closed forms for balls on walls that are curved, move or turn.
local trial = require("trial")

world { boundary = "open" }

local function begin(gravity, restitution, friction)
  trial.clear()
  for each_wall in walls() do each_wall:remove() end
  world { gravity = { 0, -gravity, 0 } }
  response { wall_restitution = restitution, friction = friction }
end

local function rolling()
  begin(10, 0, 1)
  wall { shape = "lathe", profile = { { 5.5, -5 }, { 5.5, 5 } }, rotation = { 90, 0, 0 } }
  local ball = spawn { pos = vec3(math.sin(0.1), -math.cos(0.1), 0) * 5 }
  local period, now = 2 * math.pi * math.sqrt(7 / 5 * 5 / 10) * (1 + 0.1 ^ 2 / 16), stats().time
  now = trial.wait(2.25 * period).time - now
  trial.row("Period of rolling in a pipe", (now - ball.pos.x / ball.vel.x) / 2.25, period, 0.001)

  begin(10, 0, 1)
  for _, z in ipairs { -0.3, 0.3 } do wall { shape = "line", from = { -1, 0, z }, to = { 50, 0, z }, rotation = { 0, 0, -10 } } end
  local sin, cos = math.sin(math.rad(10)), math.cos(math.rad(10))
  ball = spawn { pos = vec3(sin, cos, 0) * 0.4 }
  trial.wait(3)
  trial.row("Speed after 3 s on two rails", ball.vel:length(), 30 * sin / (1 + 0.4 * (0.5 / 0.4) ^ 2), 1e-5)
end

local function sliding()
  begin(10, 0, 0)
  wall { shape = "sphere", radius = 9.5 }
  local ball = spawn { pos = { 0, 10, 0 }, vel = { 0.1, 0, 0 } }
  while ball.pos.y > 0 do coroutine.yield() end
  trial.row("Level speed after sliding off a dome", ball.vel.x, 2 / 3 * math.sqrt(2 / 3 * 100), 0.02)

  begin(0, 0, 0)
  wall { shape = "line", from = { -100, 0, 0 }, to = { 100, 0, 0 }, spin = { 0, 0, 1 } }
  ball = spawn { pos = { 1, 0.5, 0 }, vel = { 0.5, 1, 0 } }
  trial.wait(3)
  trial.row("Way along a turning bar, e³", math.sqrt(ball.pos:dot(ball.pos) - 0.25), math.exp(3), 0.002)
end

local function bouncing()
  begin(0, 1, 0)
  wall { shape = "lathe", profile = { { 0, -4 }, { 10, -4 }, { 10, 4 }, { 0, 4 } } }
  wall { shape = "box", size = { 14, 5, 0.3 }, spin = { 0, 1, 0 } }
  field { count = 60, size = { 13, 7, 13 }, radius = 0.3, dispersion = 4 }
  local function jacobi() return sum(function(b) return b.vel:dot(b.vel) / 2 - b.pos:cross(b.vel).y end) end
  local before = jacobi()
  trial.wait(10)
  trial.row("Energy of a gas as its paddle sees it", jacobi(), before, 1e-9)

  begin(0, 1, 0)
  wall { shape = "plane", normal = { 1, 0, 0 } }
  wall { shape = "plane", normal = { -1, 0, 0 }, pos = { 11, 0, 0 }, vel = { -1, 0, 0 } }
  local ball = spawn { pos = { 5, 0, 0 }, vel = { 1000, 0, 0 } }
  trial.wait(9)
  trial.row("Speed between walls that close to a tenth", math.abs(ball.vel.x), 10000, 0.001)
end

trial.run(function()
  rolling()
  sliding()
  bouncing()
end)
