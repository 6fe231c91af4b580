package schema

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

// NoWord is the choice that clears a setting which has no default, such as threads.fault.
const NoWord = "none"

// Text pasted from a slide or a web page often has a Unicode minus sign or an en dash.
var minusSigns = strings.NewReplacer("\u2212", "-", "\u2013", "-")

// ParseNumber reads a number as a person types it.
func ParseNumber(text string) (float64, bool) {
	n, err := strconv.ParseFloat(minusSigns.Replace(strings.TrimSpace(text)), 64)
	return n, err == nil
}

// Parse reads a setting's value as a person types it. The zero Value clears the setting.
// In a flat world a vector may have two numbers.
func (k *Key) Parse(text string, flat bool) (Value, error) {
	given := typedValue(text)
	if k.Words != nil {
		given = lua.LString(strings.TrimSpace(text))
	}
	word := strings.ToLower(strings.TrimSpace(text))
	clears := !k.Default.IsSet() && (word == NoWord || word == "false") || k.Type == Boolean && word == "false"
	if clears && !k.TakesFalse() {
		return Value{}, nil
	}
	typed := *k
	typed.Type &^= Function // a function cannot be given as text
	if numbers := typedNumbers(text); len(numbers) == 2 && k.Type&Vector != 0 {
		return typed.checkPair(world.Vec3{X: numbers[0], Y: numbers[1]}, given, func() bool { return flat })
	}
	return typed.Check(given)
}

// typedValue reads a number, a boolean, or three numbers with or without brackets. Anything else is a string.
func typedValue(text string) lua.LValue {
	text = strings.TrimSpace(text)
	if n, ok := ParseNumber(text); ok {
		return lua.LNumber(n)
	}
	if word := strings.ToLower(text); word == "true" || word == "false" {
		return lua.LBool(word == "true")
	}
	if n := typedNumbers(text); len(n) == 3 {
		return &lua.LUserData{Value: &world.Vec3{X: n[0], Y: n[1], Z: n[2]}}
	}
	return lua.LString(text)
}

// typedNumbers reads a list of numbers, with or without brackets. It returns nil for any other text.
func typedNumbers(text string) (numbers []float64) {
	inner := strings.Trim(strings.TrimPrefix(strings.TrimSpace(text), "vec3"), "{}()[]")
	for part := range strings.FieldsFuncSeq(inner, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }) {
		n, ok := ParseNumber(part)
		if !ok {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// Format writes a setting's value for a control.
func (k *Key) Format(value Value) string { return k.write(value, FormatNumber) }

// Exact writes a setting's value so that Parse returns the same bits.
func (k *Key) Exact(value Value) string { return k.write(cmp.Or(value, k.Default), exactNumber) }

// Exact writes a param's value so that parsing it returns the same bits.
func (v Value) Exact() string {
	if v.Type == Number {
		return exactNumber(v.Number)
	}
	return v.String()
}

func exactNumber(n float64) string {
	if short := FormatNumber(n); typedValue(short) == lua.LNumber(n) {
		return short
	}
	return strconv.FormatFloat(n, 'g', -1, 64)
}

func (k *Key) write(value Value, number func(float64) string) string {
	switch v := value.Vector; {
	case !value.IsSet() && k.Words != nil:
		return NoWord
	case !value.IsSet():
		return "false"
	case value.Type == Function:
		return "function"
	case value.Type == Color:
		return fmt.Sprintf("#%02x%02x%02x", value.Color.R, value.Color.G, value.Color.B)
	case value.Type == Number:
		return number(value.Number)
	case value.Type != Vector:
		return value.String()
	case k.Type&Number != 0 && v.X == v.Y && v.Y == v.Z:
		return number(v.X)
	default:
		return number(v.X) + ", " + number(v.Y) + ", " + number(v.Z)
	}
}
