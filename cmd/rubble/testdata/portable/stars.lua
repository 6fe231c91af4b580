-- Bodies attract each other across the faces of a box that wraps, and some merge.
world { size = 40, boundary = "wrap", self_gravity = true }
response { between = { "clay", "clay" }, kind = "merge" }
field { count = 500, radius = { 0.2, 0.6 }, dispersion = 6, spin = 1 }
field { count = 200, shape = "sphere", size = 20, radius = 0.5, dispersion = 6, material = "clay" }
