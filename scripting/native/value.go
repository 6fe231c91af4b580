package native

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
)

type kind uint8

const (
	fromLua kind = iota // any value of the Lua state that is no number or vec3
	aNumber
	aVector
	aBody  // its slot, and its handle if that is the same in every call
	aName  // a body's tag or material that is not nil: its number, with the expr.Field as the mark
	aTable // made during the trace, so it may be written to
	aClosure
	aBuiltin // a method, or the iterator of ipairs
	aSearch  // the iterator of near
	aMark    // of the translator's own, which no script sees
	anEither // of different shapes on different ways
)

type vector [3]expr.Value

// value is a Lua value. The zero value is nil. Its parts are worked out by the program, and all else is its shape.
type value struct {
	kind    kind
	parts   vector // a number uses only the first
	lua     lua.LValue
	table   *table
	closure *closure
	builtin *builtin
	search  *search
	either  *either
	mark    int
}

// width returns how many of the parts are in use.
func (v *value) width() int {
	switch v.kind {
	case aNumber, aBody, aName:
		return 1
	case aVector:
		return len(v.parts)
	}
	return 0
}

func (v *value) hasShapeOf(other *value) bool {
	return v.kind == other.kind && v.mark == other.mark && (v.width() > 0 || *v == *other)
}

func number(x expr.Value) value { return value{kind: aNumber, parts: vector{x}} }

func constant(x float64) value { return number(expr.Constant(x)) }

func boolean(b bool) value { return value{lua: lua.LBool(b)} }

func (v vector) value() value { return value{kind: aVector, parts: v} }

// lift turns a value of the Lua state into one of the trace.
func (t *trace) lift(v lua.LValue) value {
	switch v := v.(type) {
	case *lua.LNilType:
		return value{}
	case lua.LNumber:
		return constant(float64(v))
	case *lua.LUserData:
		if parts, ok := t.liftVector(v); ok {
			return parts.value()
		}
		if id, isAlive := t.host.LivingID(v); isAlive {
			return value{kind: aBody, parts: vector{t.Find(id)}, lua: v}
		}
	}
	return value{lua: v}
}

func (t *trace) liftVector(given lua.LValue) (vector, bool) {
	v, ok := t.host.Vector(given)
	return vector{expr.Constant(v.X), expr.Constant(v.Y), expr.Constant(v.Z)}, ok
}

func (v *value) isNil() bool { return v.kind == fromLua && v.lua == nil }

func (v *value) isTrue() bool { return v.kind != fromLua || v.lua != nil && v.lua != lua.LFalse }

var luaTypes = [...]lua.LValueType{
	fromLua: lua.LTNil, aNumber: lua.LTNumber, aVector: lua.LTUserData, aBody: lua.LTUserData, aName: lua.LTString,
	aTable: lua.LTTable, aClosure: lua.LTFunction, aBuiltin: lua.LTFunction, aSearch: lua.LTFunction,
}

func (v *value) luaType() lua.LValueType {
	if v.lua != nil {
		return v.lua.Type()
	}
	return luaTypes[v.kind]
}

func first(values []value) value { return nth(values, 0) }

func nth(values []value, i int) value {
	if i < len(values) {
		return values[i]
	}
	return value{}
}

func (t *trace) asNumber(v value) expr.Value {
	if v.kind != aNumber {
		t.refuseOperand(v, "a number")
	}
	return v.parts[0]
}

// asConstant is for a number that control flow depends on, which must be the same in every call.
func (t *trace) asConstant(v value, use string) float64 {
	x, isConstant := t.asNumber(v).Constant()
	if !isConstant {
		t.refuse("uses a value that differs from call to call as %s", use)
	}
	return x
}

func (t *trace) asVector(v value) vector {
	parts, ok := v.parts, v.kind == aVector
	if v.kind == aTable {
		names := axisNames[:]
		if t.size(v.table) == 2 && t.host.Flat() {
			names = names[:2]
		}
		parts, ok = t.numbers(v.table, names...)
	} else if v.luaType() == lua.LTTable {
		parts, ok = t.liftVector(v.lua)
	}
	if !ok {
		t.refuseOperand(v, "a vector")
	}
	return parts
}

func (t *trace) refuseOperand(v value, wanted string) {
	if v.luaType() == lua.LTString || v.hasMetatable() { // Lua may convert the string, or call a metamethod
		t.refuse("computes with a %s", v.luaType())
	}
	t.refuseError("has a %s value in place of %s", v.luaType(), wanted)
}

func (v *value) hasMetatable() bool {
	table, isTable := v.lua.(*lua.LTable)
	return isTable && table.Metatable != lua.LNil
}
