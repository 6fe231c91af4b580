package vm

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestEachMessageOfTheVMIsRecognised(t *testing.T) {
	const loop = "local t = {} setmetatable(t, { __index = t, __newindex = t }) "
	for _, c := range []struct {
		source  string
		problem Problem
		message string // if it is shown
	}{
		{"x = none.x", BadIndex, "attempt to index a nil value"},
		{"local b = true b[1] = 1", BadIndex, "attempt to index a boolean value"},
		{"none()", BadCall, ""},
		{"return none()", BadCall, ""},
		{"for _ in 1 do end", BadCall, ""},
		{"x = none + 1", BadArithmetic, ""},
		{"x = -none", BadArithmetic, ""},
		{"x = none < 1", BadComparison, ""},
		{"x = {} <= {}", BadComparison, ""},
		{"for _ = {}, 1 do end", Other, "'for' initial value must be a number"},
		{"for _ = 1, {} do end", Other, "'for' limit must be a number"},
		{"for _ = 1, 2, {} do end", Other, "'for' step must be a number"},
		{loop + "x = t.x", Other, "loop in gettable"},
		{loop + "t.x = 1", Other, "loop in settable"},
		{"local t = {} t[nil] = 1", Other, "table index is nil"},
		{"local t = {} t[0 / 0] = 1", Other, "table index is NaN"},
		{"local function f(...) f(1, 2, 3, 4, 5, 6, 7, 8, ...) end f()", Other, StackOverflow},
	} {
		r := newRig(t)
		_, cause := r.call(r.compile(c.source))
		raised, ok := cause.(*lua.ApiError)
		if !ok {
			t.Errorf("%s: got %v", c.source, cause)
			continue
		}
		if problem, message := Classify(raised.Object.String(), r.errorAt); problem != c.problem || c.message != "" && message != c.message {
			t.Errorf("%s: %q is read as %v, %q", c.source, raised.Object, problem, message)
		}
	}
}

func TestMessagesFromInsideGoFunctions(t *testing.T) {
	for want, run := range map[string]lua.LGFunction{
		"wrong": func(L *lua.LState) int { L.RaiseError("wrong"); return 0 },
		StackOverflow: func(L *lua.LState) int {
			for {
				L.Push(lua.LTrue)
			}
		},
	} {
		r := newRig(t)
		_, cause := r.call(r.Main.NewFunction(run))
		if raised, ok := cause.(*lua.ApiError); !ok || Reword(raised.Object.String()) != want {
			t.Errorf("got %q, want %q", cause, want)
		}
	}
}

func TestTooManyCallsAreAPanicWithAText(t *testing.T) {
	r := newRig(t)
	endless := r.compile("function f() f() end f()")
	if _, cause := r.call(endless); !IsCallOverflow(cause) {
		t.Errorf("got %#v", cause)
	}
}
