lesson { title = "T", question = "Q", param = "n", variants = { 1, 2 } }
param("n", 1)
caveat("one core")
function update()
  outcome("speed", 1.5, "m/s")
  outcome("verdict", "fine")
  conclude()
end
---
lesson { title = "T" } -- error: it needs a question
---
lesson { title = "T", question = "Q", explain = "E" } -- error: has no key "explain"
---
lesson { title = "T", question = "Q" }
lesson { title = "U", question = "Q" } -- error: is a lesson already
---
param("sync", "none")
lesson { title = "T", question = "Q", param = "synk" } -- error: did you mean "sync"?
---
param("n", 1)
lesson { title = "T", question = "Q", param = "n" } -- error: n has no choices
---
lesson { title = "T", question = "Q", variants = { 1 } } -- error: name one
---
param("n", 1, { min = 1, max = 4 })
lesson { title = "T", question = "Q", param = "n", variants = { 1, 8 } } -- error: a variant is 8; as a value of n it must be a number from 1 to 4
---
param("n", 1)
lesson { title = "T", question = "Q", param = "n", variants = { 1, 1 } } -- error: listed twice
---
param("n", 1)
lesson { title = "T", question = "Q", param = "n", variants = {} } -- error: must be a list
---
function init()
  lesson { title = "T", question = "Q" } -- error: only at the top level
end
---
outcome("x", 1) -- error: only in hooks
---
function init()
  outcome("x", 0 / 0) -- error: value is NaN
end
---
function update()
  outcome("x" .. stats().frame, 1) -- error: there are already 32 outcomes
end
---
function update()
  caveat("x" .. stats().frame) -- error: there are already 8 caveats
end
---
lesson { title = "T", question = "Q", guesses = { "a", "b" }, answer = 3 } -- error: answer is 3, but there are 2 guesses
---
lesson { title = "T", question = "Q", guesses = { "a", {} } } -- error: one of the guesses is
---
lesson { title = "T", question = "Q", terms = { "mutex" } } -- error: must be written as "word: meaning"
