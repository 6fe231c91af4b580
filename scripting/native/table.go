package native

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

// table is a table that the traced function made.
type table struct {
	entries map[lua.LValue]*cell
	keys    []lua.LValue // in the order of their first use
	round   int          // as for a cell
}

func (t *table) get(key lua.LValue) value {
	if c := t.entries[key]; c != nil {
		return c.value
	}
	return value{}
}

// mostKeys bounds a table that is looked up by a key that differs from call to call, as that is a branch for each.
const mostKeys = 32

var axisNames = [3]lua.LString{"x", "y", "z"}

func (t *trace) asKey(key value) lua.LValue {
	switch {
	case key.kind == aNumber:
		return lua.LNumber(t.asConstant(key, "a key"))
	case key.isNil():
		return lua.LNil
	case key.lua == nil:
		t.refuse("uses a %s as a key", key.luaType())
	}
	return key.lua
}

func (t *trace) assign(owner, key, item value) {
	name := t.asKey(key)
	if owner.kind == aBody {
		t.assignField(owner, name, item)
		return
	}
	if owner.kind == aVector {
		t.refuseError("changes a vector")
	}
	if owner.kind != aTable {
		t.refuseEffect("changes a table that it did not make")
		return
	}
	if x, isNumber := name.(lua.LNumber); name == lua.LNil || isNumber && math.IsNaN(float64(x)) {
		t.refuseError("uses nil or NaN as a key")
	}
	made := owner.table
	if made.entries[name] == nil {
		t.countObject()
		made.entries[name], made.keys = &cell{round: made.round}, append(made.keys, name)
	}
	t.set(made.entries[name], item)
}

// index returns a value that may have several shapes.
func (t *trace) index(owner, key value) value {
	if _, isConstant := key.parts[0].Constant(); !isConstant && (key.kind == aNumber || key.kind == aName) {
		return t.lookUp(owner, key)
	}
	name := t.asKey(key)
	switch owner.kind {
	case aTable:
		return owner.table.get(name)
	case aVector:
		return t.indexVector(owner.parts, name)
	case aBody:
		return t.readField(owner, name)
	}
	switch given := owner.lua.(type) {
	case *lua.LTable:
		return t.indexTable(given, name)
	case *lua.LUserData:
		t.refuse("reads %s of a removed body, a hit or a shared object", name)
	}
	if owner.luaType() == lua.LTString {
		t.refuse("works on a string")
	}
	t.refuseError("indexes a %s value", owner.luaType())
	return value{}
}

// lookUp is index for a key that differs from call to call. It compares that with each of the table's own.
func (t *trace) lookUp(owner, key value) value {
	var keys []lua.LValue
	given, isTable := owner.lua.(*lua.LTable)
	if owner.kind == aTable {
		keys = owner.table.keys
	} else if isTable {
		for name := range sandbox.Pairs(given) {
			keys = append(keys, name)
			if len(keys) > mostKeys {
				break
			}
		}
	}
	if owner.luaType() != lua.LTTable || owner.hasMetatable() || len(keys) > mostKeys {
		t.refuse("uses a value that differs from call to call as a key, and not of a plain table of up to %d entries", mostKeys)
	}
	for _, name := range keys {
		if candidate := t.lift(name); t.equal(key, candidate) {
			return t.index(owner, candidate)
		}
	}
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
		return first(t.call(value{lua: index}, []value{{lua: owner}, t.lift(name)}).values)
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
	length := t.size(list.table)
	for i := range length {
		if item := t.known(list.table.get(lua.LNumber(i + 1))); item.isNil() {
			t.refuse("takes the length of a table that is no plain list")
		}
	}
	return length
}

// size counts the entries that are not nil.
func (t *trace) size(made *table) (size int) {
	for _, key := range made.keys {
		if !t.decide(t.where(made.get(key), (*value).isNil)) {
			size++
		}
	}
	return size
}

// numbers reads a table that has exactly as many as there are names, by position or by name.
func (t *trace) numbers(made *table, names ...lua.LString) (v vector, ok bool) {
	firstItem := t.known(made.get(lua.LNumber(1)))
	for i, name := range names {
		key := lua.LValue(name)
		if !firstItem.isNil() {
			key = lua.LNumber(i + 1)
		}
		item := t.known(made.get(key))
		if item.kind != aNumber {
			return v, false
		}
		v[i] = item.parts[0]
	}
	return v, t.size(made) == len(names)
}
