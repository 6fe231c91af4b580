-- Rough grains come to rest among walls of every shape, while rods, ropes and springs swing through them.
local chain = require("chain")
world { size = { 7, 11, 7 }, gravity = { 0, -30, 0 } }
response { restitution = 0.2, wall_restitution = 0.3, friction = 0.5, rolling = 0.1 }
use("drag")

wall { shape = "plane", normal = { 0.1, 1, 0 }, pos = { 0, -5, 0 } }
wall { shape = "lathe", profile = { { 0, -3 }, { 1.5, -3 }, { 3, -1.5 } }, spin = { 0, 1, 0 } }
wall { shape = "box", size = { 2, 0.2, 2 }, rotation = { 10, 20, 30 }, spin = { 0.3, 0, 1 } }
wall { shape = "sphere", pos = { 2, 1, 0 }, vel = { -0.5, 0, 0 } }
wall { shape = "line", from = { -3, 2, -1 }, to = { 3, 2.5, 1 }, radius = 0.1 }
wall { shape = "mesh", file = "ramp.obj", scale = 1.1 }

chain("rod", -1)
chain("rope", 0)
chain("spring", 1)
field { count = 70, radius = { 0.2, 0.35 }, dispersion = 3, spin = 1 }
for _ = 1, 5 do spawn { pos = { 3, 5, 3 }, radius = 0.1 } end
