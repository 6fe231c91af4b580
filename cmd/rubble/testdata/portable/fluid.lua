-- Atoms feel a potential of whole powers, and one that needs math's functions and their slopes.
world { size = 7, boundary = "wrap", dt = 0.004 }
response { kind = "ignore" }
field { count = 100, radius = 0.5, dispersion = 1 }
potential(function(r) return 4 * (r ^ -12 - r ^ -6) end, { range = 2.5 })
potential(function(r) return math.exp(-r) * math.cos(r) / r ^ 1.3 + math.tanh(r) * math.log(r) end, { range = 2 })
