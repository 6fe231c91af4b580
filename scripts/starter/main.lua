-- Balls in a box. Save this file while it runs, and the same balls carry on under the new rules.

param("bounce", 0.8, { min = 0, max = 1, help = "Rebound speed over closing speed" })
param("count", 300, { min = 2, max = 5000, step = 1, help = "How many balls" })

world { size = 30 }
field { count = params.count, radius = { 0.3, 0.8 }, dispersion = 4 }
response { restitution = params.bounce }
look { shape = "spheres", color_by = "speed" }

function update()
  plot("energy", stats().kinetic_energy)
end

-- Click a ball to knock it away.
function on_click(body, from, dir)
  if body then body:push(dir * body.mass * 20) end
end
