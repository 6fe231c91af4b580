param("e", 0.5, { min = 0, max = 1, step = 0.1, help = "Restitution" })
param("on", false)
param("shape", "box", { choices = { "box", "ring" } })
assert(params.e == 0.5 and params.on == false and params.shape == "box")
---
param("bounce", 1)
print(params.bounse) -- error: did you mean "bounce"?
---
param("e", 1)
params.e = 2 -- error: params can only be read
---
param("e", 1)
param("e", 2) -- error: e is declared twice
---
param("e", 2, { min = 0, max = 1 }) -- error: the default of e is 2; it must be a number from 0 to 1
---
param("e", 2, { min = 3, max = 1 }) -- error: above its max
---
param("e", {}) -- error: default is {}
---
param("e", "a", { choices = { "b", "c" } }) -- error: it must be "b" or "c"
---
param("e", "a", { choices = { "a", 1 } }) -- error: a choice of e is 1
---
param("a b", 1) -- error: letters, digits and _
---
function init()
  param("e", 1) -- error: only at the top level
end
