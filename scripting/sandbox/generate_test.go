package sandbox_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

// prelude is shared by all random programs. It hides what Lua leaves open: addresses,
// the sign of zero and of NaN, and the places that coroutine.wrap adds to an error.
const prelude = `
local function text(v)
  if type(v) == "number" then return v ~= v and "nan" or v == 0 and "0" or tostring(v) end
  if type(v) == "string" then
    return (v:gsub("test.lua:%d+: (test)", "%1"):gsub("%-nan", "nan"):gsub("[%c\128-\255]", function(c) return "\\" .. c:byte() end))
  end
  return (type(v) == "boolean" or v == nil) and tostring(v) or type(v)
end
local function show(...)
  local line = select("#", ...) .. ":"
  for i = 1, select("#", ...) do line = line .. " " .. text((select(i, ...))) end
  print(line)
  return ...
end
local function pass(...) return ... end
local function none() end
local function tidy(x) return x ~= x and 1 or x == 0 and 0 or math.max(-1e9, math.min(1e9, x)) end
local meta = {}
for _, event in ipairs({ "add", "sub", "mul", "div", "mod", "pow", "concat", "call", "lt", "eq" }) do
  meta["__" .. event] = function(a, b) show(event, a, b) return event == "lt" or 2 end
end
meta.__unm = function() return 3 end
meta.__index = function(_, key) return key end
meta.__newindex = function(_, key, value) show("set", key, value) end
`

// grammar maps a symbol to its productions. Those before a "|" end the recursion.
// Variables keep their type (n: number, s: string, t: list, v: anything, f: function),
// so that most programs run a long way before an error.
var grammar = map[string][]string{
	"n": {"n1", "n2", "n3", "N"}, "s": {"s1", "s2", "S"}, "v": {"v1", "v2", "v3", "V", "r.a", "r.b"}, "t": {"t1", "T"},
	"small": {"0", "1", "2", "3", "5", "-1", "-2", "9"},
	"num": {
		"<n>", "<n>", "<small>", "0.1", "2.5", "1e3", "010", "0xff", "1e-7", "123456789.125", "|",
		"<num> + <num>", "<num> - <num>", "(<num>) * <num>", "<num> / 7", "(<num>) % 3", "tidy((<num>) % (<num>))", "(<num>) % -0.3",
		"- <num>", "(<small>) ^ 2", "#<t>", "#(<str>)", "math.floor(<num>)", "math.max(<num>, <num>)", "select('#', <list>)",
		"(<any> and <num> or <num>)", "'<small>' * <num>", "(tonumber(<str>) or 4)", "math.fmod(<num>, 4)", "(math.modf(<num>))",
	},
	"str": {
		"<s>", "<s>", `"abc"`, `""`, `"a,b;(c) 12"`, `"010"`, `" 1e2 "`, `"X\n\200y"`, "[[a]]", `"aab.ab"`, "|",
		"<str> .. <str>", "tidy(<num>) .. <str>", "tostring(tidy(<num>))", "(<str>):sub(<small>, <small>)", "(<str>):upper()",
		"(<str>):rep(<small>):sub(1, 30)", "(<str>):reverse()", "table.concat(<t>, ',')", "type(<any>)",
		"('%<flags><width><verb>'):format(tidy(<num>))", "('%<width>s|%q'):format(<str>, <str>)",
		"((<str>):gsub('<pattern>', <replacement>))",
	},
	"flags": {"", "", "-", "+", "0", " ", "#", "+0"}, "width": {"", "", "8", ".3", "12.5", ".0"},
	"verb":        {"d", "i", "f", "g", "e", "G", "x", "X", "o"},
	"pattern":     {"<piece>", "<piece><piece>", "^<piece>", "<piece>$", "|", "(<pattern>)<piece>", "<piece>(<pattern>)", "<piece><pattern>", "()<piece>", "(<piece>)%1"},
	"piece":       {"<class>", "<class>*", "<class>+", "<class>-", "<class>?", "%b()", "%f[%w]"},
	"class":       {"a", "b", ".", "%a", "%d", "%s", "%W", "%p", "[a-c]", "[^,;]", "[%d.]", "%."},
	"replacement": {"'<%0>'", "'%1%%'", "''", "{ a = 1, b = false }", "string.upper", "none", "'x', <small>"},
	"order":       {"<", "<=", ">", ">=", "==", "~="},
	"operator":    {"+", "-", "*", "/", "%", "..", "<", "<=", "=="},
	"any": {
		"<v>", "<v>", "nil", "true", "false", "<n>", "<s>", "<small>", "|",
		"<num>", "<str>", "(<any> and <any>)", "(<any> or <any>)", "<any> and <any> or <any>", "not <any>", "(<num> <order> <num>)",
		"(<str> <order> <str>)", "(<any> == <any>)", "(<multi>)", "<t>[<small>]", "({ <list> })[<small>]", "o[<small>]",
	},
	"multi": {
		"...", "none()", "|", "pass(<list>)", "show(<list>)", "f(<list>)", "select(2, 1, <list>)", "unpack(<t>)", "unpack(<t>, <small>, <small>)",
		"(<str>):byte(<small>, <small>)", "(<str>):find('<pattern>', <small>)", "(<str>):match('<pattern>')", "o(<list>)", "r:m(<list>)",
	},
	"list":  {"<any>", "<multi>", "|", "<any>, <list>", "<multi>, <list>"},
	"risky": {"<v>", "<v>", "o", "p", "<s>", "r.missing", "7", "r"},
	"block": {"<statement>", "<statement> <statement>", "|", "<statement> <statement> <block>"},
	"body":  {"<block>", "<block> return <list>", "<block> if <any> then error(<any>, <level>) end return <list>"},
	"level": {"0", "1", "2"},
	"loop":  {"<block>", "<block> if <any> then <block> break end <block>", "local v1 = <any> keep[#keep + 1] = function() return v1 end <block>"},
	"statement": {
		"show(<list>);\n", "<v> = <any>;\n", "<n> = tidy(<num>);\n", "<s> = (<str>):sub(1, 40);\n", "<v>, <v>, <v> = <list>;\n",
		"n1, n2 = n2, tidy(n1 + n2);\n", "n3, N, n1 = n1, n3, N;\n", "s1, s2 = s2, s1;\n", "local v1, v2 = <list>;\n", "local v3;\n",
		"local n2 = tidy(<num>);\n", "n1, r[n1] = <small>, <any>; show(r[n1]);\n",
		"table.insert(<t>, <small>);\n", "table.insert(<t>, 1, tidy(<num>));\n", "show(table.remove(<t>, <small>));\n", "t1[#t1] = nil;\n",
		"table.sort(<t>);\n", "table.sort(<t>, function(a, b) return a > b end);\n",
		"keep[#keep + 1] = function() v1, v2 = v2, v1; n2 = n2 + 1 return v1, v3, n2 end;\n",
		"show(pcall(function() return <risky> <operator> <risky> end));\n", "show(pcall(function() return - <risky>, (<risky>).x.y end));\n",
		"show(pcall(function() local _ = #<risky>; (<risky>)() end));\n", "o.x = <any>;\n", "|",
		"if <any> then <block> end\n", "if <any> then <block> elseif <any> then <block> else <block> end\n", "do <block> end\n",
		"for n3 = <small>, 2 do <loop> end\n", "for n1 = 1, 0, -0.5 do <loop> end\n", "for n2, v2 in ipairs({ 1, 'b' }) do <loop> end\n",
		"do local i = 0 while i < 2 and (<any>) do i = i + 1; <loop> end end\n", "do local i = 0 repeat i = i + 1; <loop> until i > 1 or <any> end\n",
		"for v1, v2 in (<str>):sub(1, 4):gmatch('<pattern>') do <loop> end\n",
		"local f = function(v1, v2, ...) <body> end;\n", "show(pcall(function(v3, ...) <body> end, <list>));\n",
		"show(xpcall(function(...) <body> end, show));\n",
		"do local co = coroutine.create(function(v2, ...) <block> v1, v3 = coroutine.yield(<list>); <block> return coroutine.yield(<list>) end)\n" +
			"for _ = 1, 4 do show(coroutine.status(co), coroutine.resume(co, <list>)) end end\n",
		"for v3 in coroutine.wrap(function(...) coroutine.yield(1); <block> coroutine.yield(<any>) end) do <loop> end\n",
	},
	"program": {`do
N, S, V, T = 4, "global", nil, { 3, 1, 2 }
local n1, n2, n3, s1, s2, v1, v2, v3, t1 = 1, 2, 3, "one", "a b", false, 0, "v", {}
local f, keep, r, o, p = pass, {}, { m = pass }, setmetatable({}, meta), setmetatable({}, meta)
show(pcall(function(...)
<block> <block> <block> <block> <block> <block> <block> <block>
end, 1, nil, "z"))
show(n1, n2, n3, s1, s2, v1, v2, v3, N, S, V, r.a, r.b, unpack(t1))
for _, kept in ipairs(keep) do show(kept()) end
end
`},
}

var symbol = regexp.MustCompile(`<[a-z]+>`)

func expand(random *rand.Rand, name string, depth int) string {
	choices := grammar[name]
	for i, choice := range choices {
		if choice == "|" && (depth <= 0 || random.IntN(4) == 0) {
			choices = choices[:i]
			break
		}
	}
	choice := "|"
	for choice == "|" {
		choice = choices[random.IntN(len(choices))]
	}
	return symbol.ReplaceAllStringFunc(choice, func(inner string) string {
		return expand(random, strings.Trim(inner, "<>"), depth-1)
	})
}

func randomProgram(seed int) string {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	return fmt.Sprintf("print(%s)\n%s", strconv.Quote(fmt.Sprint("seed ", seed)), expand(random, "program", 7))
}
