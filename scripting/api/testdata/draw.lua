draw.line({ 0, 0, 0 }, { 1, 1, 1 }) -- error: draw.line: it works only in hooks
---
function init() draw.circle({ 0, 0, 0 }, -1) end -- error: draw.circle: radius is -1
---
function init() draw.text("a", { at = "centre" }) end -- error: did you mean "center"?
---
function init() draw.arrow({ 0, 0, 0 }, { 0 / 0, 0, 0 }) end -- error: draw.arrow: vector is
---
function update()
  local origin = vec3()
  while true do pcall(draw.line, origin, origin) end -- error: already has 100000 lines, arrows and circles
end
---
function update() for _ = 1, 1001 do draw.text("a") end end -- error: already has 1000 texts
---
function update()
  for _ = 1, 1000 do draw.text("a") end
  if stats().frame == 3 then quit() end
end
---
plot("a", 1, { x_name = "b" }) -- error: there is no x
---
plot("a", 1, { log = "z" }) -- error: log is "z"
---
function init() key_down("Left") end -- error: did you mean "left"?
---
input { take = { "spcae" } } -- error: did you mean "space"?
---
input { take = "space" } -- error: take is "space"; it must be a table
---
help("spwan") -- error: did you mean "spawn"?
---
function init()
  local from, dir, down = pointer()
  assert(from == camera().position and (dir - (camera().target - from):normalize()):length() < 1e-9 and not down)
  assert(not key_down("space"))
  quit()
end
---
param("e", 0.5, { min = 0, max = 1 })
function init() set("e", 2) end -- error: set: e is 2; it must be a number from 0 to 1
---
param("bounce", 0.5)
function init() set("bouce", 2) end -- error: did you mean "bounce"?
---
param("size", 10)
param("other", "a")
world { size = params.size }
function update()
  if stats().frame == 0 then
    set("size", 20)
    set("other", "b")
  else
    assert(world().size.x == 20 and params.other == "b" and stats().reloads == 1)
    quit()
  end
end
---
-- A script that assigns to one of these names owns it.
assert(draw == nil and set == nil and input == nil and pointer == nil and help == nil and key_down == nil)
function init()
  draw, set, input, pointer, help, key_down = 1, 2, 3, 4, 5, 6
  quit()
end
