package native

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/scripting/sandbox"
)

// table is a table that the traced function made. No entry is nil.
type table struct{ entries map[lua.LValue]value }

var axisNames = [3]lua.LString{"x", "y", "z"}

func (t *trace) asKey(key value) lua.LValue {
	switch {
	case key.kind == aNumber:
		return lua.LNumber(t.asConstant(key, "a key"))
	case key.isNil():
		return lua.LNil
	case key.kind != fromLua:
		t.refuse("uses a %s as a key", key.luaType())
	}
	return key.lua
}

func (t *trace) assign(owner, key, item value) {
	if owner.kind != aTable {
		t.refuse("changes a table or a body that it did not make")
	}
	name := t.asKey(key)
	if x, isNumber := name.(lua.LNumber); name == lua.LNil || isNumber && math.IsNaN(float64(x)) {
		t.refuseError("uses nil or NaN as a key")
	}
	if item.isNil() {
		delete(owner.table.entries, name)
		return
	}
	if _, isThere := owner.table.entries[name]; !isThere {
		t.countObject()
	}
	owner.table.entries[name] = item
}

func (t *trace) index(owner, key value) value {
	name := t.asKey(key)
	switch owner.kind {
	case aTable:
		return owner.table.entries[name]
	case aVector:
		return t.indexVector(owner.parts, name)
	case theBody:
		return t.indexBody(name)
	}
	switch given := owner.lua.(type) {
	case *lua.LTable:
		return t.indexTable(given, name)
	case *lua.LUserData:
		t.refuse("reads %s of another body or a hit", name)
	case lua.LString:
		t.refuse("works on a string")
	}
	t.refuseError("indexes a %s value", owner.luaType())
	return value{}
}

func (t *trace) indexBody(name lua.LValue) value {
	switch name {
	case lua.LString("pos"):
		return vector{t.Input(expr.PosX), t.Input(expr.PosY), t.Input(expr.PosZ)}.value()
	case lua.LString("vel"):
		return vector{t.Input(expr.VelX), t.Input(expr.VelY), t.Input(expr.VelZ)}.value()
	case lua.LString("mass"):
		return number(t.Input(expr.Mass))
	case lua.LString("radius"):
		return number(t.Input(expr.Radius))
	}
	t.refuse("reads the body's %s (only pos, vel, mass and radius are native)", name)
	return value{}
}

func (t *trace) indexTable(owner *lua.LTable, name lua.LValue) value {
	const longestChain = 32
	for range longestChain {
		meta, hasMeta := owner.Metatable.(*lua.LTable)
		if item := sandbox.RawGet(owner, name); item != lua.LNil || !hasMeta {
			return t.lift(item)
		}
		switch next := meta.RawGetString("__index").(type) {
		case *lua.LNilType:
			return value{}
		case *lua.LTable:
			owner = next
		case *lua.LFunction:
			return t.callIndex(next, owner, name)
		default:
			t.refuse("reads through an __index that is a %s", next.Type())
		}
	}
	t.refuse("reads through more than %d metatables", longestChain)
	return value{}
}

func (t *trace) callIndex(index *lua.LFunction, owner *lua.LTable, name lua.LValue) value {
	if !index.IsG || !t.host.OnlyReads(index) {
		return first(t.call(value{lua: index}, []value{{lua: owner}, t.lift(name)}))
	}
	item, err := t.state.Call(index, owner, name)
	if err != nil {
		t.refuseError("reads %s, which is not there", name)
	}
	return t.lift(item)
}

func (t *trace) length(list value) int {
	if given, isTable := list.lua.(*lua.LTable); isTable {
		return sandbox.ListLength(given)
	}
	if list.kind != aTable {
		t.refuse("takes the length of a %s", list.luaType())
	}
	length := len(list.table.entries)
	for i := range length {
		if _, isThere := list.table.entries[lua.LNumber(i+1)]; !isThere {
			t.refuse("takes the length of a table that is no plain list")
		}
	}
	return length
}

// vector reads exactly three numbers, by position or by name.
func (t *table) vector(isFlat func() bool) (v vector, ok bool) {
	_, byPosition := t.entries[lua.LNumber(1)]
	count := len(v)
	if len(t.entries) == 2 && isFlat() {
		count, v[2] = 2, expr.Constant(0)
	}
	for i, name := range axisNames[:count] {
		item := t.entries[name]
		if byPosition {
			item = t.entries[lua.LNumber(i+1)]
		}
		if item.kind != aNumber {
			return v, false
		}
		v[i] = item.parts[0]
	}
	return v, len(t.entries) == count
}
