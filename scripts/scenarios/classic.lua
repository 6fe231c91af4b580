-- The classic threaded asteroid field: two workers run beside the main loop, and share velocities without locks.

param("count", 2000, { min = 2, max = 20000, step = 1, help = "Twice the asteroids make four times the pairs" })
param("speed", 3, { min = 0, max = 40, help = "Fast asteroids pass through each other between two passes" })

-- The main loop signals the workers and goes on. The collision worker is signalled in every sixth frame, at the
-- lowest priority. With --thread-settings, that file's values replace these whenever it is saved.
threads {
  mode = "async",
  sync = "none",
  collisions = { skip = 5, priority = -2, cpu = -1 },
  movement = { skip = 0, priority = 0, cpu = -1 },
}

-- Every pair is tested, unless one of the two is behind the camera.
collisions { search = "all_pairs", rule = "classic", visible_only = true }
response { restitution = 1 }

local scale = math.max(params.count / 2000, 0.1) ^ (1 / 3)
world { size = vec3(110, 40, 110) * scale }
camera { position = vec3(72, 44, 112) * scale, target = vec3(-4, -13, 0) * scale, fov = 48 }
field { count = params.count, radius = { 0.5, 1.4 }, density = 1, dispersion = params.speed, spin = 0.7 }

-- A signal that comes during a pass is lost. Raise the count until the passes fall behind.
function update()
  local worker = stats().threads.collisions
  hud(string.format("collision worker: %d signals, %d passes", worker.signals, worker.passes))
end
