-- Hangs five beads from a point, held out level.
return function(kind, z)
  local last = vec3(0, 5, z)
  for i = 1, 5 do
    local bead = spawn { pos = { 0.6 * i, 5, z }, radius = 0.2 }
    link { bead, last, kind = kind, stiffness = kind == "spring" and 300 or nil }
    last = bead
  end
end
