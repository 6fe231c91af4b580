package bind

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/schema"
)

// Class makes userdata values whose Value is a *T.
type Class[T any] struct{ meta *lua.LTable }

// NewClass binds a declared class. Field reads a field, and returns Go's nil if there is none of that name.
// Members has the declared methods and the metamethods, apart from __index.
func NewClass[T any](
	b *Binder, entry *schema.Entry, field func(*lua.LState, *T, string) lua.LValue, members map[string]Func,
) Class[T] {
	methods := map[lua.LValue]lua.LValue{}
	for i, method := range entry.Methods {
		methods[lua.LString(method.Name)] = b.checked(&entry.Methods[i], 1, members[method.Name])
	}
	meta := b.Metatable(entry, members)
	meta.RawSetString("__index", b.Sandbox.L.NewFunction(func(L *lua.LState) int {
		key := L.Get(2)
		name, _ := key.(lua.LString)
		value := field(L, L.Get(1).(*lua.LUserData).Value.(*T), string(name))
		if value == nil {
			value = methods[key]
		}
		if value == nil {
			known := append(schema.KeyNames(entry.Fields), schema.EntryNames(entry.Methods)...)
			Call{b, L, entry}.Raise("%s", schema.UnknownName("a "+entry.Name, "field", key, known))
		}
		L.Push(value)
		return 1
	}))
	return Class[T]{meta}
}

// New returns a Lua value that holds a copy of value. It allocates once.
func (c Class[T]) New(value T) *lua.LUserData {
	both := &struct {
		lua.LUserData
		value T
	}{value: value}
	both.Value, both.Metatable = &both.value, c.meta
	return &both.LUserData
}

// Metatable returns a metatable with the metamethods among the members. Scripts can neither see nor replace it.
// Each must return one result, except __newindex, whose result Lua ignores.
func (b *Binder) Metatable(entry *schema.Entry, members map[string]Func) *lua.LTable {
	meta := b.Sandbox.L.CreateTable(0, len(members)+1)
	meta.RawSetString("__metatable", lua.LString(entry.Name))
	for name, run := range members {
		if strings.HasPrefix(name, "__") {
			meta.RawSetString(name, b.Sandbox.L.NewFunction(func(L *lua.LState) int {
				run(Call{b, L, entry})
				return 1
			}))
		}
	}
	return meta
}
