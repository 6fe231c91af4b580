package sandbox

import (
	"cmp"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/internal/luamath"
	"rubble/scripting/sandbox/internal/number"
	"rubble/scripting/sandbox/internal/peek"
)

func push(L *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}

func asNumber(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		return number.Parse(string(v))
	}
	return 0, false
}

func asString(v lua.LValue) (string, bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return number.Format(float64(v)), true
	}
	return "", false
}

func metamethod(L *lua.LState, v lua.LValue, event string) lua.LValue {
	return L.GetMetaField(v, event)
}

// callOne calls fn from a Go function and returns its first result.
func callOne(L *lua.LState, fn lua.LValue, args ...lua.LValue) lua.LValue {
	L.Push(fn)
	L.Call(push(L, args...), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}

func (s *State) badArgument(L *lua.LState, n int, problem string) {
	callee := s.instructionOf(L, peek.TopFrame(L).Parent).variable(0)
	if callee.Kind == "method" {
		if n--; n == 0 {
			s.fail(L, "calling '%s' on bad self (%s)", callee.Name, problem)
		}
	}
	s.fail(L, "bad argument #%d to '%s' (%s)", n, cmp.Or(callee.Name, "?"), problem)
}

func (s *State) wrongType(L *lua.LState, n int, wanted string) {
	got := "no value"
	if n <= L.GetTop() {
		got = L.Get(n).Type().String()
	}
	s.badArgument(L, n, fmt.Sprintf("%s expected, got %s", wanted, got))
}

func (s *State) checkAny(L *lua.LState, n int) lua.LValue {
	if n > L.GetTop() {
		s.badArgument(L, n, "value expected")
	}
	return L.Get(n)
}

func (s *State) checkNumber(L *lua.LState, n int) float64 {
	x, ok := asNumber(L.Get(n))
	if !ok {
		s.wrongType(L, n, "number")
	}
	return x
}

func (s *State) checkInt(L *lua.LState, n int) int { return luamath.Int(s.checkNumber(L, n)) }

func (s *State) optInt(L *lua.LState, n, fallback int) int {
	if L.Get(n) == lua.LNil {
		return fallback
	}
	return s.checkInt(L, n)
}

func (s *State) checkString(L *lua.LState, n int) string {
	text, ok := asString(L.Get(n))
	if !ok {
		s.wrongType(L, n, "string")
	}
	return text
}

func (s *State) checkTable(L *lua.LState, n int) *lua.LTable {
	table, ok := L.Get(n).(*lua.LTable)
	if !ok {
		s.wrongType(L, n, "table")
	}
	return table
}

func (s *State) checkFunction(L *lua.LState, n int) *lua.LFunction {
	fn, ok := L.Get(n).(*lua.LFunction)
	if !ok {
		s.wrongType(L, n, "function")
	}
	return fn
}
