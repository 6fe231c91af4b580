assert(look().sky == true and look().flashes and look().panels and look().least_size == 0)
look { sky = false, flashes = false, panels = false, least_size = 3 }
assert(look().sky == false and look().flashes == false and look().panels == false and look().least_size == 3)
look { sky = "red" }
look(look())
assert(look().sky[1] == 1 and look().sky[2] == 0)
---
look { sky = "whit" } -- error: did you mean "white"?
---
local sun = spawn { label = "Sun", glow = true }
field { count = 2, label = "dust", tag = "dust" }
function init()
  assert(sun.label == "Sun" and sun.glow)
  sun.label, sun.glow = nil, false
  assert(sun.label == nil and not sun.glow)
  for b in bodies("dust") do assert(b.label == "dust" and not b.glow) end
  quit()
end
