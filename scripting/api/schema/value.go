package schema

import (
	"encoding/json"
	"fmt"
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

	Lua  lua.LValue `saved:"shared"`
	Site Site       // the line that passed a function to Rubble
}

func NumberValue(n float64) Value { return Value{Type: Number, Number: n} }

func StringValue(text string) Value { return Value{Type: String, Text: text} }

func VectorValue(v world.Vec3) Value { return Value{Type: Vector, Vector: v} }

// BodyValue returns the body as a Value, or no value for id 0.
func BodyValue(id world.ID) Value {
	if id == 0 {
		return Value{}
	}
	return Value{Type: Body, Body: id}
}

func BooleanValue(b bool) Value { return Value{Type: Boolean, Bool: b} }

// IsSet reports whether there is a value.
func (v Value) IsSet() bool { return v.Type != 0 }

// String writes a param's value as --set takes it.
func (v Value) String() string {
	switch v.Type {
	case Number:
		return FormatNumber(v.Number)
	case Boolean:
		return strconv.FormatBool(v.Bool)
	}
	return v.Text
}

// MarshalJSON writes a param's value as a JSON number, boolean or string.
func (v Value) MarshalJSON() ([]byte, error) { return json.Marshal(v.Scalar()) }

// Scalar returns a number, boolean or string as a Lua value, and false for anything else.
func (v Value) Scalar() lua.LValue {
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

// BodyHandle is the Value of a userdata that stands for a body.
type BodyHandle interface{ BodyID() world.ID }

// Site is a line of a script.
type Site struct {
	File string
	Line int
}

func (s Site) String() string { return fmt.Sprintf("%s:%d", s.File, s.Line) }

// SiteOf returns where a Lua function is defined, and the zero Site for any other value.
func SiteOf(fn lua.LValue) Site {
	if fn, ok := fn.(*lua.LFunction); ok && !fn.IsG {
		return Site{fn.Proto.SourceName, fn.Proto.LineDefined}
	}
	return Site{}
}

// StringOrNil returns a Lua string, or nil for an empty one.
func StringOrNil(text string) lua.LValue {
	if text == "" {
		return lua.LNil
	}
	return lua.LString(text)
}
