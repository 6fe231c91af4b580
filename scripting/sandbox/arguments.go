package sandbox

import (
	"cmp"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/internal/luamath"
	"rubble/scripting/sandbox/internal/number"
	"rubble/scripting/sandbox/internal/vm"
)

type builtin struct {
	name string
	run  lua.LGFunction
}

func define(L *lua.LState, table *lua.LTable, builtins []builtin) {
	for _, b := range builtins {
		table.RawSetString(b.name, L.NewFunction(b.run))
	}
}

func newLibrary(L *lua.LState, name string, builtins []builtin) *lua.LTable {
	table := L.CreateTable(0, len(builtins))
	define(L, table, builtins)
	L.G.Global.RawSetString(name, table)
	return table
}

func push(L *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}

// callOne calls fn from a Go function and returns its first result.
func callOne(L *lua.LState, fn lua.LValue, args ...lua.LValue) lua.LValue {
	L.Push(fn)
	L.Call(push(L, args...), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}

func badArgument(L *lua.LState, n int, problem string) {
	callee := faultsOf(L).instructionOf(L, vm.TopFrame(L).Parent).variable(0)
	if callee.Kind == "method" {
		n--
		if n == 0 {
			fail(L, "calling '%s' on bad self (%s)", callee.Name, problem)
		}
	}
	fail(L, "bad argument #%d to '%s' (%s)", n, cmp.Or(callee.Name, "?"), problem)
}

func wrongType(L *lua.LState, n int, wanted string) {
	got := "no value"
	if n <= L.GetTop() {
		got = L.Get(n).Type().String()
	}
	badArgument(L, n, fmt.Sprintf("%s expected, got %s", wanted, got))
}

func checkAny(L *lua.LState, n int) lua.LValue {
	if n > L.GetTop() {
		badArgument(L, n, "value expected")
	}
	return L.Get(n)
}

func checkNumber(L *lua.LState, n int) float64 {
	x, ok := number.Of(L.Get(n))
	if !ok {
		wrongType(L, n, "number")
	}
	return x
}

func checkInt(L *lua.LState, n int) int { return luamath.Int(checkNumber(L, n)) }

func optInt(L *lua.LState, n, fallback int) int {
	if L.Get(n) == lua.LNil {
		return fallback
	}
	return checkInt(L, n)
}

func checkString(L *lua.LState, n int) string {
	text, ok := number.Text(L.Get(n))
	if !ok {
		wrongType(L, n, "string")
	}
	return text
}

func checkTable(L *lua.LState, n int) *lua.LTable {
	table, ok := L.Get(n).(*lua.LTable)
	if !ok {
		wrongType(L, n, "table")
	}
	return table
}

func checkFunction(L *lua.LState, n int) *lua.LFunction {
	fn, ok := L.Get(n).(*lua.LFunction)
	if !ok {
		wrongType(L, n, "function")
	}
	return fn
}
