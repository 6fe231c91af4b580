-- luacheck: ignore
-- Numbers, strings and tables. lua5.1 runs this file too.
local function same(actual, wanted) if actual ~= wanted then error(tostring(actual) .. " is not " .. tostring(wanted), 2) end end
local function list(...) local t = {} for i = 1, select("#", ...) do t[i] = tostring((select(i, ...))) end return table.concat(t, " ") end

for text, wanted in pairs({ ["3e8"] = 3e8, ["010"] = 10, [" 0x1F "] = 31, [".5"] = 0.5, ["5."] = 5, ["-1E-2"] = -0.01, ["+7"] = 7 }) do
  same(tonumber(text), wanted) same(text + 0, wanted) same(1 * text, wanted) same(-text, -wanted) same(math.max(text), wanted)
end
for _, text in ipairs({ "", " ", "1e", "0x", "1_000", "0b1", "0o7", "1 2", "--1", "1,5" }) do
  same(tonumber(text), nil) same(pcall(function() return text + 0 end), false)
end
same(010, 10) same(1e999, math.huge) same(math.huge, 1 / 0)
same(list(tonumber("ff", 16), tonumber("z", 36), tonumber("8", 8), tonumber("101", 2)), "255 35 nil 5")
same(list(0.1 + 0.2, 1e15, 2 ^ 53, 1 / 3, 1e100, -1 / 0, 1e-5), "0.3 1e+15 9.007199254741e+15 0.33333333333333 1e+100 -inf 1e-05")
same(0.1 + 0.2 .. "", "0.3")
same(list(-5 % 3, 5 % -3, -4 % 2, 5.5 % 2, 1 % 0.1), "1 -1 0 1.5 0")
same(list(math.log10(1000), math.fmod(-5, 3), math.modf(-2.5)), "3 -2 -2 -0.5")
do local sum = 0 for i = "1", "3" do sum = sum + i end same(sum, 6) end

math.randomseed(7) local first = math.random()
math.randomseed(8) same(math.random() ~= first, true)
math.randomseed(7) same(math.random(), first)
do
  local seen = {}
  for _ = 1, 200 do seen[math.random(-1, 1) + 2] = true end
  same(list(seen[0], seen[1], seen[2], seen[3], seen[4]), "nil true true true nil")
end

same(list(("abc"):byte()), "97") same(list(("abc"):byte(-2, 9)), "98 99") same(list(("abc"):byte(0)), "")
same(("\200é"):upper(), "\200é") same(("ab"):rep(-1), "") same((""):rep(1e9), "")
same(("%5.2f|%-4d|%03d|%x|%g|%e|%5s|%.2s|%c|%%"):format(math.pi, 7, -5, 255, 1e-5, 1234.5, "é", "abc", 65),
  " 3.14|7   |-05|ff|1e-05|1.234500e+03|   é|ab|A|%")
same(("%q"):format('a"\n\0'), '"a\\"\\\n\\000"') same(("%d"):format("12"), "12")
for _, verb in ipairs({ "%.2f", "%d", "%s", "%x", "%q", "%c" }) do
  same(pcall(string.format, verb, nil), false) same(pcall(string.format, verb), false) same(pcall(string.format, verb, {}), false)
end
same(list(("f(a(b))c"):match("%b()")), "(a(b))") same(list(("THE (quick) fox"):find("%f[%a]%a+", 4)), "6 10")
same(list(("abc"):gsub("", "-")), "-a-b-c- 4") same(list(("a=1"):gsub("(%w)=(%w)", "%2=%1")), "1=a 1")
same(list(("a'x'"):match("()(['\"])(.-)%2")), "2 ' x") same(list(("a]b"):match("[]]")), "]")
same(#(("x"):rep(200000):gsub("x", "yy")), 400000)

do -- slots that were set to nil are gone
  local stack = { 3, 1, 2, 9 }
  stack[#stack] = nil table.sort(stack) same(table.remove(stack), 3)
  stack[#stack] = nil table.insert(stack, 5) table.insert(stack, 1, 4) same(list(unpack(stack)), "4 1 5")
  same(list(table.remove({})), "") same(list(table.remove(stack, 9)), "") same(table.maxn({ [7.5] = 1 }), 7.5)
  for i = 1, 100000 do stack[i] = i end
  same(#table.concat(stack, ","), 588894)
  while #stack > 0 do stack[#stack] = nil end
  local mixed, visits = { 1, 2, 3, a = 1, b = 2 }, 0
  for key in pairs(mixed) do mixed[key] = nil visits = visits + 1 local _ = #mixed end
  same(visits, 5) same(next(mixed), nil)
  local sparse = {}
  sparse[6e7] = 1 same(list(#sparse, sparse[6e7], unpack(sparse, 6e7, 6e7)), "0 1 1")
  same(#setmetatable({ 1 }, { __len = function() return 9 end }), 1)
end
