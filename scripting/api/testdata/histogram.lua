histogram("h", { 1 }) -- error: it works only in hooks
---
function init() histogram("h", { 1, "2" }) end -- error: values[2] is "2"; it must be a number
---
function init() histogram("h", { 1, 0 / 0 }) end -- error: values[2] is NaN
---
function init() histogram("h", { a = 1 }) end -- error: it must be a list of numbers
---
function init() histogram("h", 3) end -- error: values is 3; it must be a table
---
function init() histogram("h", {}, { bin = 3 }) end -- error: did you mean "bins"?
---
function init() histogram("h", {}, { bins = 0 }) end -- error: a whole number from 1 to 1000
---
function init() histogram("h", {}, { range = { 1, 1 } }) end -- error: with lo below hi
---
function init() histogram("h", {}, { bins = 3, theory = { 0.5, 0.5 } }) end -- error: theory has 2 shares, but there are 3 bins
---
function init() histogram("h", {}, { theory = { 0.5, -0.5 } }) end -- error: a share cannot be negative
---
function init() histogram("h", {}, { theory = function() end }) end -- error: is nil; a density must be a number
---
local function density(x) return x.y end -- error: index
function init() histogram("h", {}, { theory = density }) end
---
function init()
  for i = 1, 33 do histogram("h" .. i, {}) end -- error: there are already 32 histograms
end
