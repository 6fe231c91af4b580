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
---
assert(require("pkg").name == "pkg" and require("pkg").part == "part" and use("kit").size == 3)
---
require("lib") -- error: there is no file "lib.lua"
---
require("os") -- error: scripts run in a sandbox, which has no 'os'
---
local compile = _G.loadstring
print(_G.load(compile)) -- error: scripts run in a sandbox, which has no 'load'
---
local os = os
print(os.time()) -- error: scripts run in a sandbox, which has no 'os'
---
print(string.dump(print)) -- error: scripts run in a sandbox, which has no 'string.dump'
---
param("n", 1, { min = 0, max = 0 }) -- error: the default of n is 1; it must be 0
