package schema

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"golang.org/x/image/colornames"

	"rubble/engine/world"
	"rubble/scripting/sandbox"
)

// Check converts a Lua value to the key's type. An error's text is meant to follow the key's name.
func (k *Key) Check(given lua.LValue) (Value, error) {
	if k.Type == Any {
		return Value{Type: Any, Lua: given}, nil
	}
	if value, ok := k.convert(given); ok {
		return value, nil
	}
	hint := ""
	if word, isString := given.(lua.LString); isString {
		hint = DidYouMean(string(word), k.Words)
		if k.Type&Color != 0 {
			hint = DidYouMean(string(word), colornames.Names)
		}
	}
	return Value{}, fmt.Errorf("is %s; it must be %s%s", Describe(given), k.Allowed(), hint)
}

func (k *Key) convert(given lua.LValue) (Value, bool) {
	if k.Type&Color != 0 && given.Type() != lua.LTBool {
		color, ok := toColor(given)
		return Value{Type: Color, Color: color}, ok
	}
	switch given := given.(type) {
	case lua.LNumber:
		return k.convertNumber(float64(given))
	case lua.LBool:
		return BooleanValue(bool(given)), k.Type&Boolean != 0
	case lua.LString:
		fits := k.Longest == 0 || len(given) <= k.Longest
		return StringValue(string(given)), k.Type&String != 0 && fits && (k.Words == nil || k.MoreWords || slices.Contains(k.Words, string(given)))
	case *lua.LFunction:
		return Value{Type: Function, Lua: given}, k.Type&Function != 0
	case *lua.LUserData:
		if b, isBody := given.Value.(BodyHandle); isBody {
			return Value{Type: Body, Body: b.BodyID(), Lua: given}, k.Type&Body != 0
		}
	case *lua.LTable:
		if k.Type&Vector == 0 {
			return k.convertTable(given)
		}
	}
	v, ok := ToVector(given)
	return VectorValue(v), ok && k.Type&Vector != 0 && k.InRange(v.X) && k.InRange(v.Y) && k.InRange(v.Z)
}

func (k *Key) convertNumber(n float64) (Value, bool) {
	ok := k.InRange(n) && (k.Type&Number != 0 || k.Type&Integer != 0 && n == math.Trunc(n))
	switch {
	case k.Type&Vector != 0:
		return VectorValue(world.Vec3{X: n, Y: n, Z: n}), ok
	case k.Type&Span != 0:
		return Value{Type: Span, Number: n, High: n}, ok
	}
	return NumberValue(n), ok
}

func (k *Key) convertTable(t *lua.LTable) (Value, bool) {
	switch {
	case k.Type&Span != 0:
		lo, isLo := t.RawGetInt(1).(lua.LNumber)
		hi, isHi := t.RawGetInt(2).(lua.LNumber)
		span := Value{Type: Span, Number: float64(lo), High: float64(hi)}
		return span, isLo && isHi && HasSize(t, 2) && lo <= hi && k.InRange(span.Number) && k.InRange(span.High)
	case k.Type&Pair != 0:
		first, isFirst := t.RawGetInt(1).(lua.LString)
		second, isSecond := t.RawGetInt(2).(lua.LString)
		return Value{Type: Pair, Text: string(min(first, second)), Second: string(max(first, second))}, isFirst && isSecond && HasSize(t, 2)
	}
	return Value{Type: Table, Lua: t}, k.Type&Table != 0
}

// InRange reports whether the key allows a number. It allows no NaN.
func (k *Key) InRange(n float64) bool {
	lo, hi := k.Range()
	return n >= lo && n <= hi
}

// ToVector accepts a vec3, {1, 2, 3} and {x = 1, y = 2, z = 3}.
func ToVector(given lua.LValue) (world.Vec3, bool) {
	switch given := given.(type) {
	case *lua.LUserData:
		if v, ok := given.Value.(*world.Vec3); ok {
			return *v, true
		}
	case *lua.LTable:
		return toTriple(given, [3]string{"x", "y", "z"})
	}
	return world.Vec3{}, false
}

// toTriple reads a table of exactly three numbers, by position or by name.
func toTriple(t *lua.LTable, names [3]string) (world.Vec3, bool) {
	var triple world.Vec3
	named := t.RawGetInt(1) == lua.LNil
	for i, name := range names {
		item := t.RawGetInt(i + 1)
		if named {
			item = t.RawGetString(name)
		}
		n, isNumber := item.(lua.LNumber)
		if !isNumber {
			return triple, false
		}
		triple = triple.With(i, float64(n))
	}
	return triple, HasSize(t, 3)
}

func toColor(given lua.LValue) (world.Color, bool) {
	if text, isString := given.(lua.LString); isString {
		return parseColor(string(text))
	}
	rgb, ok := ToVector(given)
	if t, isTable := given.(*lua.LTable); isTable {
		rgb, ok = toTriple(t, [3]string{"r", "g", "b"})
	}
	color, inRange := ColorOf(rgb)
	return color, ok && inRange
}

// ColorOf returns the colour of three levels, and whether all lie from 0 to 1.
func ColorOf(rgb world.Vec3) (world.Color, bool) {
	ok := true
	level := func(share float64) uint8 {
		ok = ok && share >= 0 && share <= 1
		return uint8(math.Round(share * 255))
	}
	color := world.Color{R: level(rgb.X), G: level(rgb.Y), B: level(rgb.Z), A: 255}
	return color, ok
}

func parseColor(text string) (world.Color, bool) {
	if digits, isHex := strings.CutPrefix(text, "#"); isHex {
		rgb, err := strconv.ParseUint(digits, 16, 24)
		return world.Color{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}, err == nil && len(digits) == 6
	}
	named, ok := colornames.Map[strings.ToLower(text)]
	return world.Color(named), ok
}

// HasSize reports whether a table has exactly that many keys.
func HasSize(t *lua.LTable, size int) bool {
	for range sandbox.Pairs(t) {
		size--
		if size < 0 {
			break
		}
	}
	return size == 0
}
