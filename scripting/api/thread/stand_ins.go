package thread

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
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

// unshared stands in a thread for a value that only hooks can use, such as "a link".
type unshared string

const unsharedPrefix = "the stand-in for "

// Noun implements schema.Named.
func (u unshared) Noun() string { return string(u) }

// newUnshared returns a value whose every use says why it cannot be used.
func newUnshared(L *lua.LState, noun string) lua.LValue {
	meta, refuse := L.NewTable(), L.NewFunction(func(L *lua.LState) int {
		sandbox.Raise(L, fmt.Errorf("%s cannot be used in a thread, or passed through one; use it in a hook, and share its values", noun))
		return 0
	})
	meta.RawSetString("__index", refuse)
	meta.RawSetString("__newindex", refuse)
	return &lua.LUserData{Value: unshared(noun), Metatable: meta}
}
