-- A field of tumbling asteroids. Change the bounce, save, and watch the same rocks behave differently.
param("count", 5000, { min = 1, max = 200000, step = 1 })
param("bounce", 0.9, { min = 0, max = 1 })

world { size = 100 }
field { count = params.count, radius = { 0.3, 1.4 }, density = 1, dispersion = 2, spin = 0.6 }
response { restitution = params.bounce }
