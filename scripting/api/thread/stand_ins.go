package thread

import (
	lua "github.com/yuin/gopher-lua"
)

// A hand-in has these built-in functions in place of those that would reach its checker. They are known here so that
// its code can take them into a thread.
const (
	DoesNothing      = "a function that does nothing"
	MetatableOfTable = "getmetatable of a table" // that of strings is the checker's too

	refusedPrefix = "the refusal of "
)

func (b builtIns) addStandIns(L *lua.LState) {
	b.add(DoesNothing, L.NewFunction(func(*lua.LState) int { return 0 }))
	b.add(MetatableOfTable, L.NewFunction(func(L *lua.LState) int {
		meta := lua.LNil
		if L.Get(1).Type() == lua.LTTable {
			meta = L.GetMetatable(L.Get(1))
		}
		L.Push(meta)
		return 1
	}))
}

// BuiltIn returns the script's function of that name, as it was before any code ran.
func (g *Group) BuiltIn(name string) lua.LValue {
	return g.main.builtIns.function(g.main.binder.Sandbox.L, builtIn(name))
}

// Refusal returns a function that says that the exercise does not allow the call of that name.
func (g *Group) Refusal(name string) lua.LValue { return g.BuiltIn(refusedPrefix + name) }
