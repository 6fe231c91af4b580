package thread

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

// builtIn names a Go function, so that each state can use its own.
type builtIn string

func (b builtIn) String() string { return string(b) }

const (
	loadedModule builtIn = "require in a thread"
	foreign      builtIn = "a coroutine, an iterator or a built-in function of another Lua state"
)

// builtIns is the Go functions of one state that have no state of their own.
type builtIns struct {
	byName map[builtIn]lua.LValue
	names  map[lua.LValue]builtIn
}

func newBuiltIns() builtIns {
	const about = 160
	return builtIns{make(map[builtIn]lua.LValue, about), make(map[lua.LValue]builtIn, about)}
}

func (b builtIns) add(name builtIn, fn lua.LValue) lua.LValue {
	b.byName[name], b.names[fn] = fn, name
	return fn
}

func (b builtIns) addMethods(L *lua.LState, class *entry, instance lua.LValue) {
	for _, method := range class.Methods {
		b.add(builtIn(class.Name+":"+method.Name), L.GetField(instance, method.Name))
	}
}

func (b builtIns) addGlobals(L *lua.LState) {
	for name, value := range sandbox.Pairs(L.G.Global) {
		if value.Type() == lua.LTFunction {
			b.add(builtIn(name.String()), value)
		} else if library, ok := value.(*lua.LTable); ok && library != L.G.Global {
			for member, value := range sandbox.Pairs(library) {
				if value.Type() == lua.LTFunction {
					b.add(builtIn(name.String()+"."+member.String()), value)
				}
			}
		}
	}
	L.Push(b.byName["ipairs"])
	L.Push(L.NewTable())
	L.Call(1, 1)
	b.add("the iterator of ipairs", L.Get(-1))
	L.Pop(1)
	b.add(loadedModule, L.NewFunction(findModule))
	b.addStandIns(L)
}

func (b builtIns) nameOf(v lua.LValue) builtIn {
	if name, ok := b.names[v]; ok {
		return name
	}
	if v.Type() == lua.LTUserData {
		return builtIn(unsharedPrefix + schema.Describe(v))
	}
	return foreign
}

// function returns the state's function of that name, or else one that says why there is none.
func (b builtIns) function(L *lua.LState, name builtIn) lua.LValue {
	if fn, ok := b.byName[name]; ok {
		return fn
	}
	if noun, isUnshared := strings.CutPrefix(string(name), unsharedPrefix); isUnshared {
		return b.add(name, newUnshared(L, noun))
	}
	why := fmt.Errorf("%s cannot be used in a thread; call it in a hook, and pass on the result", name)
	if call, isRefused := strings.CutPrefix(string(name), refusedPrefix); isRefused {
		why = fmt.Errorf("this exercise does not allow %s in a hand-in", call)
	}
	return b.add(name, L.NewFunction(func(L *lua.LState) int {
		sandbox.Raise(L, why)
		return 0
	}))
}

// findModule is __call of the table of loaded modules that stands in for require.
func findModule(L *lua.LState) int {
	name := L.CheckString(2)
	module := L.CheckTable(1).RawGetString(strings.ReplaceAll(strings.TrimSuffix(name, ".lua"), ".", "/") + ".lua")
	if module == lua.LNil {
		sandbox.Raise(L, fmt.Errorf("require: a thread cannot load %q; require it before the thread starts", name))
	}
	L.Push(module)
	return 1
}
