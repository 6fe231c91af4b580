-- Every function of math reaches the hash, both from Lua and from a native function.
world { boundary = "open" }
response { kind = "ignore" }
attribute("result", 0)

local function mixture(x)
  local share = x / (1 + math.abs(x))
  local fraction, whole = math.frexp(x), math.modf(x)
  return math.sin(x) + math.cos(3 * x) + math.tan(share) + math.asin(share) + math.acos(share) + math.atan(x)
    + math.atan2(x, -0.3) + math.sinh(2 * share) + math.cosh(share) + math.tanh(x) + math.exp(-x * x)
    + math.log(1 + x * x) + math.log10(2 + share) + math.sqrt(1 + share) + (1 + share) ^ 1.7 + 2 ^ share
    + math.pow(2 + share, -2.3) + share ^ 3 + x % 0.7 + math.fmod(x, 0.3) + math.rad(math.deg(share))
    + math.ldexp(fraction, -2) + math.min(whole, 1) + math.max(math.floor(share), math.ceil(x) % 2)
end

for _ = 1, 12 do spawn { pos = vec3(math.random(), math.random(), math.random()) * 8 - vec3(4, 4, 4) } end
force(function(body, time) return vec3(mixture(body.pos.y), mixture(body.pos.z + time), mixture(body.vel.x)) end)

function update()
  for body in bodies() do
    local x = body.pos.x
    local turned = body.vel:cross(body.pos):normalize():dot(body.vel)
    body.result = body.result + mixture(x) + math.sin(x * 1e12) + tonumber(("%.9e"):format(turned)) + #tostring(0 / 0)
  end
end
