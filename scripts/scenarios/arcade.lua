-- Fly a ship, and shoot rocks that split in two.
-- Left and Right turn, Up thrusts and Space fires. Ctrl+P pauses.

param("thrust", 30, { min = 5, max = 80, help = "The ship's acceleration" })
param("rate", 5, { min = 1, max = 20, help = "Shots a second" })

world { flat = true, size = { 80, 50 }, boundary = "wrap" }
response { between = { "ship", "shot" }, kind = "ignore" }
camera { position = { 0, 0, 50 }, target = { 0, 0 } }
look { panels = false }
input { take = { "space" } }

local ship = spawn { radius = 0.6, material = "ship", color = "cyan", glow = true }

local function towards(angle) return vec3(math.cos(angle), math.sin(angle)) end

local function add_rock(pos, vel, radius)
  spawn { pos = pos, vel = vel, radius = radius, mass = radius ^ 3, spin = { 0, 0, math.random() * 2 - 1 }, tag = "rock" }
end

function init()
  state.score, state.lives, state.wave, state.heading, state.loaded, state.safe = 0, 3, 0, math.pi / 2, 0, 0
end

local function fly(dt, now)
  if key_down("left") then state.heading = state.heading + 4 * dt end
  if key_down("right") then state.heading = state.heading - 4 * dt end
  local ahead = towards(state.heading)
  ship.vel = ship.vel * (1 - 0.5 * dt) + ahead * (key_down("up") and params.thrust * dt or 0)
  if key_down("space") and now >= state.loaded then
    state.loaded = now + 1 / params.rate
    spawn {
      pos = ship.pos + ahead * 2, vel = ship.vel + ahead * 45, radius = 0.25, mass = 0.01,
      tag = "shot", material = "shot", color = "gold", glow = true, data = now + 0.9,
    }
  end
  local at = ship.pos + ship.vel * dt -- where the step will leave it
  local hull = { at + ahead * 2.2, at + towards(state.heading + 2.4) * 1.7, at - ahead * 0.8, at + towards(state.heading - 2.4) * 1.7 }
  for i = 1, #hull do draw.line(hull[i], hull[i % #hull + 1], "cyan", 2) end
  if key_down("up") then draw.line(at - ahead * 1.2, at - ahead * (2.4 + math.random()), "orange", 4) end
  if now < state.safe then draw.circle(ship, 2.8, "teal") end
end

function on_collision(a, b)
  local rock, other = a, b
  if b.tag == "rock" then rock, other = b, a end
  if rock.tag ~= "rock" then return end
  if other.tag == "shot" then
    rock:remove()
    other:remove()
    state.score = state.score + math.floor(100 / rock.radius)
    if rock.radius > 1 then
      local apart = towards(math.random() * math.pi) * 0.6
      add_rock(rock.pos + apart * rock.radius, rock.vel + apart * 7, rock.radius / 2)
      add_rock(rock.pos - apart * rock.radius, rock.vel - apart * 7, rock.radius / 2)
    end
  elseif other == ship and stats().time >= state.safe then
    state.lives, state.safe = state.lives - 1, stats().time + 3
    if state.lives == 0 then ship:remove() end
  end
end

function update(dt)
  local now = stats().time
  for shot in bodies("shot") do
    if now > shot.data then shot:remove() end
  end
  if not bodies("rock")() then
    state.wave, state.safe = state.wave + 1, now + 3
    for i = 1, 3 + state.wave do
      add_rock(ship.pos + towards(2 * math.pi * i / (3 + state.wave) + 0.5) * 20, towards(math.random() * 7) * 4, 4)
    end
  end
  draw.text(("Score %d      Wave %d      Ships %d"):format(state.score, state.wave, state.lives), { at = "top", size = 20 })
  if ship.alive then
    fly(dt, now)
    if state.score == 0 then draw.text("Left and Right turn, Up thrusts, Space fires", { at = "bottom", size = 15 }) end
  else
    draw.text("Game over", { size = 56, color = "tomato" })
    draw.text("Press Enter to play again")
    if key_down("enter") then restart() end
  end
end
