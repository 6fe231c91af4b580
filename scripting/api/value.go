package api

import (
	"encoding/json"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

// Value is a checked value. It can be compared with ==, and the zero Value is no value.
// Unless it is a function, a table or Any, it belongs to no Lua state.
type Value struct {
	Type   Type    // a single one; an Integer is held as a Number
	Number float64 // also a Span's low end
	High   float64 // a Span's high end
	Bool   bool
	Color  world.Color
	Text   string // also a Pair's first
	Second string // a Pair's second
	Vector world.Vec3
	Body   world.ID

	lua  lua.LValue
	site Site // where a function was handed over
}

// NumberValue returns n as a Value.
func NumberValue(n float64) Value { return Value{Type: Number, Number: n} }

// StringValue returns text as a Value.
func StringValue(text string) Value { return Value{Type: String, Text: text} }

// VectorValue returns v as a Value.
func VectorValue(v world.Vec3) Value { return Value{Type: Vector, Vector: v} }

// BodyValue returns the body as a Value, or no value for id 0.
func BodyValue(id world.ID) Value {
	if id == 0 {
		return Value{}
	}
	return Value{Type: Body, Body: id}
}

func booleanValue(b bool) Value { return Value{Type: Boolean, Bool: b} }

// IsSet reports whether there is a value.
func (v Value) IsSet() bool { return v.Type != 0 }

// String writes a param's value as --set takes it.
func (v Value) String() string {
	switch v.Type {
	case Number:
		return formatNumber(v.Number)
	case Boolean:
		return strconv.FormatBool(v.Bool)
	}
	return v.Text
}

// MarshalJSON writes a param's value as a JSON number, boolean or string.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.Type {
	case Number:
		return json.Marshal(v.Number)
	case Boolean:
		return json.Marshal(v.Bool)
	}
	return json.Marshal(v.Text)
}

func formatNumber(n float64) string { return strconv.FormatFloat(n, 'g', 14, 64) }

// toLua returns a setting's or a param's value in this script's state; false stands for no value.
func (s *Script) toLua(v Value) lua.LValue {
	switch v.Type {
	case Vector:
		return s.newVec3(v.Vector)
	case Body:
		if s.sim.Has(v.Body) || s.bodies.spawned[v.Body] != nil {
			return s.handle(v.Body)
		}
	case Function:
		return v.lua
	}
	return scalarToLua(v)
}

func scalarToLua(v Value) lua.LValue {
	switch v.Type {
	case Number:
		return lua.LNumber(v.Number)
	case Boolean:
		return lua.LBool(v.Bool)
	case String:
		return lua.LString(v.Text)
	}
	return lua.LFalse
}
