package api

import (
	"fmt"
	"iter"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

// check returns the Lua value as the key declares it. The error reads on from the key's name.
func (k *Key) check(given lua.LValue) (Value, error) {
	if k.Type == Any {
		return Value{Type: Any, lua: given}, nil
	}
	if value, ok := k.convert(given); ok {
		return value, nil
	}
	hint := ""
	if word, isString := given.(lua.LString); isString {
		hint = didYouMean(string(word), k.Words)
		if k.Type == Color {
			hint = didYouMean(string(word), ColorNames())
		}
	}
	return Value{}, fmt.Errorf("is %s; it must be %s%s", describe(given), k.Allowed(), hint)
}

func (k *Key) convert(given lua.LValue) (Value, bool) {
	if k.Type == Color {
		color, ok := toColor(given)
		return Value{Type: Color, Color: color}, ok
	}
	switch given := given.(type) {
	case lua.LNumber:
		return k.convertNumber(float64(given))
	case lua.LBool:
		return booleanValue(bool(given)), k.Type&Boolean != 0
	case lua.LString:
		fits := k.Longest == 0 || len(given) <= k.Longest
		return StringValue(string(given)), k.Type&String != 0 && fits && (k.Words == nil || slices.Contains(k.Words, string(given)))
	case *lua.LFunction:
		return Value{Type: Function, lua: given}, k.Type&Function != 0
	case *lua.LUserData:
		if b, isBody := given.Value.(*body); isBody {
			return Value{Type: Body, Body: b.id, lua: given}, k.Type&Body != 0
		}
	case *lua.LTable:
		if k.Type&Vector == 0 {
			return k.convertTable(given)
		}
	}
	v, ok := toVector(given)
	return VectorValue(v), ok && k.Type&Vector != 0 && k.holds(v.X) && k.holds(v.Y) && k.holds(v.Z)
}

func (k *Key) convertNumber(n float64) (Value, bool) {
	ok := k.holds(n) && (k.Type&Number != 0 || k.Type&Integer != 0 && n == math.Trunc(n))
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
		return span, isLo && isHi && hasSize(t, 2) && lo <= hi && k.holds(span.Number) && k.holds(span.High)
	case k.Type&Pair != 0:
		first, isFirst := t.RawGetInt(1).(lua.LString)
		second, isSecond := t.RawGetInt(2).(lua.LString)
		return Value{Type: Pair, Text: string(min(first, second)), Second: string(max(first, second))}, isFirst && isSecond && hasSize(t, 2)
	}
	return Value{Type: Table, lua: t}, k.Type&Table != 0
}

// holds is false for NaN.
func (k *Key) holds(n float64) bool {
	lo, hi := k.Range()
	return n >= lo && n <= hi
}

// toVector accepts a vec3, {1, 2, 3} and {x = 1, y = 2, z = 3}.
func toVector(given lua.LValue) (world.Vec3, bool) {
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
	return triple, hasSize(t, 3)
}

func hasSize(t *lua.LTable, size int) bool {
	for range entries(t) {
		if size--; size < 0 {
			break
		}
	}
	return size == 0
}

// entries yields a table's keys and values in an order that is the same on every run.
func entries(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		key, value := t.Next(lua.LNil)
		for key != lua.LNil && yield(key, value) {
			key, value = t.Next(key)
		}
	}
}
