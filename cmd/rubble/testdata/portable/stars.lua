-- Enough bodies for the tree attract each other in a box that wraps. Some merge, and then all pairs are summed.
world { size = 30, dt = 0.05, boundary = "wrap", self_gravity = true }
response { between = { "clay", "clay" }, kind = "merge" }
field { count = 950, radius = { 0.2, 0.6 }, dispersion = 6, spin = 1 }
field { count = 100, shape = "sphere", size = 14, radius = 0.5, dispersion = 6, material = "clay" }
