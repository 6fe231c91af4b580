package api

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

// noWord is the choice that clears a setting which has no default, such as threads.fault.
const noWord = "none"

// Text pasted from a slide or a web page carries these.
var minusSigns = strings.NewReplacer("\u2212", "-", "\u2013", "-")

func parseNumber(text string) (float64, bool) {
	n, err := strconv.ParseFloat(minusSigns.Replace(strings.TrimSpace(text)), 64)
	return n, err == nil
}

// ParseSetting reads the value of a tunable setting as a person types it. The zero Value clears the setting.
func ParseSetting(name, text string) (Value, error) {
	key, given := settingKey(name), typedValue(text)
	if key.Words != nil {
		given = lua.LString(strings.TrimSpace(text))
	}
	word := strings.ToLower(strings.TrimSpace(text))
	clears := !key.Default.IsSet() && (word == noWord || word == "false") || key.Type == Boolean && word == "false"
	if clears && !key.takesFalse() {
		return Value{}, nil
	}
	typed := *key
	typed.Type &^= Function // which cannot be typed
	value, err := typed.check(given)
	if err != nil {
		return Value{}, fmt.Errorf("%s %w", name, err)
	}
	return value, nil
}

// typedValue reads a number, a boolean, or three numbers with or without brackets. Anything else is a string.
func typedValue(text string) lua.LValue {
	text = strings.TrimSpace(text)
	if n, ok := parseNumber(text); ok {
		return lua.LNumber(n)
	}
	if word := strings.ToLower(text); word == "true" || word == "false" {
		return lua.LBool(word == "true")
	}
	parts := strings.FieldsFunc(strings.Trim(strings.TrimPrefix(text, "vec3"), "{}()[]"), func(r rune) bool {
		return r == ',' || r == ';' || unicode.IsSpace(r)
	})
	var v world.Vec3
	for i, part := range parts {
		n, ok := parseNumber(part)
		if !ok || len(parts) != 3 {
			break
		}
		if v = v.With(i, n); i == 2 {
			return &lua.LUserData{Value: &v}
		}
	}
	return lua.LString(text)
}

// shown writes a setting's value for a control.
func (k *Key) shown(value Value) string { return k.write(value, formatNumber) }

// TypeSetting writes a value of a tunable setting so that ParseSetting gives back every bit.
func TypeSetting(name string, value Value) string {
	key := settingKey(name)
	if !value.IsSet() {
		value = key.Default
	}
	return key.write(value, exactNumber)
}

// Exact writes a param's value so that Parse gives back every bit.
func (v Value) Exact() string {
	if v.Type == Number {
		return exactNumber(v.Number)
	}
	return v.String()
}

func exactNumber(n float64) string {
	if short := formatNumber(n); typedValue(short) == lua.LNumber(n) {
		return short
	}
	return strconv.FormatFloat(n, 'g', -1, 64)
}

func (k *Key) write(value Value, number func(float64) string) string {
	switch v := value.Vector; {
	case !value.IsSet() && k.Words != nil:
		return noWord
	case !value.IsSet():
		return "false"
	case value.Type == Function:
		return "function"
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
