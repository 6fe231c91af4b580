package sandbox_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

func TestGlobalsAreTheSafeOnesInAFixedOrder(t *testing.T) {
	got := mustRun(t, newState(t, sandbox.Options{}), `local names = {}
		for name in pairs(_G) do names[#names + 1] = name end
		assert(string.dump == nil)
		return table.concat(names, " ")`)
	const want = "coroutine _G _VERSION next assert error getmetatable ipairs pairs pcall print rawequal " +
		"rawget rawset select setmetatable tonumber tostring type unpack xpcall math string table"
	if got != lua.LString(want) {
		t.Errorf("got %v", got)
	}
}

func TestOutputIsTheSameInEveryRun(t *testing.T) {
	var lines []string
	s := newState(t, sandbox.Options{Print: func(line string) { lines = append(lines, line) }})
	mustRun(t, s, `local t = { "a", z = 1, [print] = 2, [-1] = 3, [{}] = 4, b = 5 }
		for key in pairs(t) do print(key) end
		print(t, t, coroutine.create(print), 0 / 0, nil)`)
	const want = "1|z|function: #1|-1|table: #2|b|table: #3\ttable: #3\tthread: #4\tnan\tnil"
	if got := strings.Join(lines, "|"); got != want {
		t.Errorf("got %q", got)
	}
}

func TestStatesShareNothing(t *testing.T) {
	vandal, victim := newState(t, sandbox.Options{}), newState(t, sandbox.Options{})
	mustRun(t, vandal, `math.randomseed(9) math.pi = 3 string.upper = nil
		local strings = getmetatable("") strings.__index, strings.__add = nil, nil
		setmetatable(_G, { __index = error })`)
	for _, s := range []*sandbox.State{victim, newState(t, sandbox.Options{})} {
		got := mustRun(t, s, `assert(("a"):upper() == "A" and "010" + 0 == 10 and math.pi > 3 and not unset) return math.random()`)
		if got != lua.LNumber(sandbox.NewRandom(1).Float64()) {
			t.Errorf("the random stream was disturbed: %v", got)
		}
	}
}

func TestRandomStreamOutlivesTheState(t *testing.T) {
	stream, twin := sandbox.NewRandom(5), sandbox.NewRandom(5)
	for range 3 {
		s := newState(t, sandbox.Options{})
		s.SetRandom(stream)
		if got := mustRun(t, s, "return math.random()"); got != lua.LNumber(twin.Float64()) {
			t.Errorf("got %v", got)
		}
	}
}

func TestUserdataOperators(t *testing.T) {
	s := newState(t, sandbox.Options{})
	metatable := mustRun(t, s, `local m = { __metatable = "vec3", __eq = function() return true end }
		for _, event in ipairs({ "add", "sub", "mul", "div", "mod", "pow", "concat" }) do
			m["__" .. event] = function(a, b) return event .. type(a):sub(1, 1) .. type(b):sub(1, 1) end
		end
		for _, event in ipairs({ "unm", "len", "tostring" }) do m["__" .. event] = function() return event end end
		return m`)
	s.L.SetGlobal("u", &lua.LUserData{Metatable: metatable})
	s.L.SetGlobal("v", &lua.LUserData{Metatable: metatable})
	got := mustRun(t, s, `return table.concat({ u + v, 1 - u, "2" * u, u / 2, 3 % u, u ^ 2, "a" .. "b" .. u, u .. 1 .. 2,
		-u, #u, tostring(u), ("%s"):format(u), tostring(u == v), getmetatable(u) }, " ")`)
	if got != lua.LString("adduu subnu mulsu divun modnu powun aconcatsu concatus unm len tostring tostring true vec3") {
		t.Errorf("got %v", got)
	}
}

func TestGoFailuresBecomeScriptErrors(t *testing.T) {
	s := newState(t, sandbox.Options{})
	define(s, "panics", func(L *lua.LState) { _ = []int{}[L.GetTop()] })
	define(s, "raises", func(L *lua.LState) { L.RaiseError("100%% %s", "wrong") })
	define(s, "raisesOnMain", func(*lua.LState) { s.L.RaiseError("wrong") })
	define(s, "returns", func(L *lua.LState) { sandbox.Raise(L, errors.New("no such body")) })
	for name, want := range map[string]string{
		"panics": "internal error", "raises": "100% wrong", "raisesOnMain": "wrong", "returns": "no such body",
	} {
		for _, form := range []string{"\n%s()", "\nreturn %s()", "coroutine.wrap(function()\n%s() end)()", "assert(not pcall(%s))\n%[1]s()"} {
			source := fmt.Sprintf(form, name)
			if e := mustFail(t, s, source); !strings.HasPrefix(e.Error(), "test.lua:2: "+want) {
				t.Errorf("%q: got %v", source, e)
			}
		}
	}
}

func TestReport(t *testing.T) {
	s := newState(t, sandbox.Options{})
	define(s, "require", func(L *lua.LState) {
		module, err := s.Compile("module.lua", L.CheckString(1))
		if err == nil {
			_, err = s.Call(module)
		}
		sandbox.Raise(L, err)
	})
	const loader = "local function load(text) require(text) end\ntable.sort({ 1, 2 }, function() load(%q) end)"
	const callers = `
  test.lua:1: in function 'load'
  test.lua:2: in the function of line 2
  test.lua:2: in the top level`
	for module, want := range map[string]string{
		"\n  error('bad')": "module.lua:2: bad\n    2 | error('bad')\ntraceback:\n  module.lua:2: in the top level",
		"x = = 1":          "module.lua:1: a value expected near '='\n    1 | x = = 1\ntraceback:\n  module.lua:1: in the top level",
	} {
		if got := mustFail(t, s, fmt.Sprintf(loader, module)).Report(); got != want+callers {
			t.Errorf("got\n%s\nwant\n%s", got, want+callers)
		}
	}
}

func TestLongTracebackIsCut(t *testing.T) {
	e := mustFail(t, newState(t, sandbox.Options{}), "local function f(n) if n == 99 then error('x') end f(n + 1) end\nf(1)")
	if lines := strings.Split(e.Traceback, "\n"); len(lines) != 15 || lines[10] != "... 86 more calls" || lines[14] != "test.lua:2: in the top level" {
		t.Errorf("got\n%s", e.Traceback)
	}
}

func TestWhere(t *testing.T) {
	s := newState(t, sandbox.Options{})
	var got string
	define(s, "here", func(L *lua.LState) {
		file, line := sandbox.Where(L)
		got += fmt.Sprintf("%s:%d ", file, line)
	})
	mustRun(t, s, "here()\npcall(here)\ncoroutine.wrap(here)()\nreturn here()")
	if got != "test.lua:1 test.lua:2 test.lua:3 test.lua:4 " {
		t.Errorf("got %s", got)
	}
}

func TestCallWithoutAFunctionOrAState(t *testing.T) {
	s := newState(t, sandbox.Options{})
	hook := mustRun(t, s, "return function() end")
	if _, err := s.Call(lua.LNumber(1)); !strings.HasPrefix(scriptError(t, err).Error(), "test.lua:1: attempt to call") {
		t.Errorf("got %v", err)
	}
	s.Close()
	if _, err := s.Call(hook); err == nil {
		t.Error("a closed state ran a function")
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"radius", "mass", "on_collision", "pos", "x", "vel", "max"}
	for word, want := range map[string]string{
		"raduis": "radius", "Mass": "mass", "onCollision": "on_collision", "on_colision": "on_collision",
		"mas": "mass", "y": "", "gravity": "", "": "",
	} {
		if got := sandbox.Suggest(word, known); got != want {
			t.Errorf("Suggest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestAnErrorListsTheFilesThatItPassedThrough(t *testing.T) {
	s := newState(t, sandbox.Options{})
	inner, err := s.Compile("inner.lua", "error('no')")
	if err != nil {
		t.Fatal(err)
	}
	s.L.SetGlobal("inner", inner)
	if got := strings.Join(mustFail(t, s, "inner()").Files(), " "); got != "inner.lua inner.lua test.lua" {
		t.Errorf("got %s", got)
	}
}

func TestTheMathLibraryIsInAlphabeticalOrder(t *testing.T) {
	got := mustRun(t, newState(t, sandbox.Options{}), `local names = {}
		for name in pairs(math) do names[#names + 1] = name end
		return table.concat(names, " ")`)
	const want = "abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp ldexp log log10 max min mod modf " +
		"pow rad random randomseed sin sinh sqrt tan tanh huge pi"
	if got != lua.LString(want) {
		t.Errorf("got %v", got)
	}
}
