// Package number converts between numbers and text as Lua 5.1 does on C's library.
package number

import (
	"errors"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Space holds the characters that may surround a number.
const Space = " \t\n\v\f\r"

// Format returns x as tostring shows it. NaN has no sign, which differs among processors.
func Format(x float64) string {
	switch {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	case x != 0 && math.Abs(x) < 1e14 && x == math.Trunc(x):
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', 14, 64)
}

// Parse reads a decimal or hexadecimal number. A leading zero does not mean octal.
func Parse(text string) (float64, bool) {
	text = strings.Trim(text, Space)
	if strings.Contains(text, "_") { // Go allows it between digits
		return 0, false
	}
	digits := strings.TrimLeft(text, "+-")
	if (strings.HasPrefix(digits, "0x") || strings.HasPrefix(digits, "0X")) && !strings.ContainsAny(digits, "pP") {
		text += "p0"
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil || errors.Is(err, strconv.ErrRange)
}

// Of returns v as a number, if it is one or is a string that spells one.
func Of(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		return Parse(string(v))
	}
	return 0, false
}

// Text returns v as a string, if it is one or is a number.
func Text(v lua.LValue) (string, bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return Format(float64(v)), true
	}
	return "", false
}
