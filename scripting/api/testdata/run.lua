assert(require("lib.answer").answer == 42 and require("lib/answer") == require("lib.answer") and loads == 1)
---
require("lib.anwser") -- error: did you mean "lib/answer.lua"?
---
require("../answer") -- error: is not the name of a module
---
local ok, message = pcall(require, "circle")
assert(not ok and message:find("circle.lua:1: ") and message:find("in a circle"), message)
---
function update()
  plot("x", 0 / 0) -- error: value is NaN
end
---
function update()
  plot("x" .. stats().frame, 1) -- error: there are already 256 plots
end
---
hud("hello") -- error: works only in hooks
---
function update()
  quit(1) -- error: it takes 0 arguments, not 1
end
