world { size = "big" } --> Cannot assign `string`
world { boundary = "bounce" } --> "reflect"
threads { collisions = { skip = "a" } } --> Cannot assign `string`
threads { mode = "async", fault = false }
spawn { radius = "x" } --> Cannot assign `string`
field { count = 10 / 2, radius = { 1, 2 }, color = "red" }
lesson { title = "No question" } --> question
use("drag", { linear = "x" }) --> Cannot assign `string`
force(function(body) return body.vell end) --> `vell`
plot("a", -vec3(1, 2, 3) / 2) --> Cannot assign `vec3`
print((2 * vec3(1, 2, 3) + { 1, 2, 3 }):lenght()) --> `lenght`
print(stats().races.deadlock) --> `deadlock`
print(os.time()) --> `os`

function on_colision() end --> misspell

function on_collision(first, second, hit)
  print(second.velocity) --> `velocity`
  print(hit.sped) --> `sped`
  first.vel = { 1, 2, 3 }
  first:push(hit.normal * hit.speed)
end

function on_click(body)
  body:remove() --> nil
end

attribute("heat", 0)
thread(print, 1):joint() --> `joint`

function update()
  for body in bodies() do
    body.heat = body.heat + body.charge
    body.mass = "heavy" --> Cannot assign `string`
    body.fuel = 3 --> `fuel`
  end
  for _, near in ipairs(bodies_near({ 0, 0, 0 }, 1)) do print(near.size) end --> `size`
end

print(load(print)) --> sandbox withholds
setfenv(1, {}) --> sandbox withholds
collectgarbage() --> sandbox withholds
print(package.path) --> sandbox withholds
print(string.dump(print)) --> sandbox withholds
print(os.time()) --> `os`
local function dofile() end
dofile()
