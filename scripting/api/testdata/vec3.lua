local v = vec3(1, 2, 2)
assert(v + { 1, 1, 1 } == vec3(2, 3, 3) and v - v == vec3() and -v == vec3(-1, -2, -2))
assert(2 * v == v * 2 and v * 2 == vec3(2, 4, 4) and v / 2 == vec3(0.5, 1, 1) and v * v == vec3(1, 4, 4))
assert(v:length() == 3 and v:dot { 1, 1, 0 } == 3 and vec3(1, 0, 0):cross(vec3(0, 1, 0)) == vec3(0, 0, 1))
assert(vec3(0, 5, 0):normalize() == vec3(0, 1, 0) and vec3():normalize() == vec3())
assert(select(3, v:unpack()) == 2 and vec3 { x = 1, y = 2, z = 2 } == v and v ~= spawn {})
assert(tostring(v) == "vec3(1, 2, 2)" and getmetatable(v) == "vec3")
---
vec3(1, 2, 3).x = 4 -- error: a vec3 cannot be changed
---
print(vec3(1, 2)) -- error: z is nil; it must be a number
---
print(vec3(1, 2, 3) + 1) -- error: cannot compute vec3(1, 2, 3) + 1
---
print(vec3(1, 2, 3):lenght()) -- error: did you mean "length"?
---
print(vec3(1, 2, 3).length()) -- error: call it with a colon
