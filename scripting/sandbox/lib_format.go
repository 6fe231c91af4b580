package sandbox

import (
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/number"
)

// directive is one %... of a format.
type directive struct {
	flags            string
	width, precision int // precision is -1 if none is given
	verb             byte
}

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func stringFormat(L *lua.LState) int {
	result := textBuilder{thread: L}
	format, argument := checkString(L, 1), 1
	for {
		plain, rest, found := strings.Cut(format, "%")
		result.add(plain)
		if !found {
			return result.push()
		}
		format, found = strings.CutPrefix(rest, "%")
		if found {
			result.add("%")
			continue
		}
		argument++
		if argument > L.GetTop() {
			badArgument(L, argument, "no value")
		}
		var d directive
		d, format = readDirective(L, rest)
		result.add(formatArgument(L, d, argument))
	}
}

func readDirective(L *lua.LState, text string) (d directive, rest string) {
	const flags = "-+ #0"
	rest = strings.TrimLeft(text, flags)
	d.flags = text[:len(text)-len(rest)]
	if len(d.flags) > len(flags) {
		fail(L, "invalid format (repeated flags)")
	}
	d.width, rest = readWidth(L, rest)
	d.precision = -1
	if digits, ok := strings.CutPrefix(rest, "."); ok {
		d.precision, rest = readWidth(L, digits)
	}
	if rest == "" {
		fail(L, "invalid option '%%' to 'format'")
	}
	d.verb = rest[0]
	return d, rest[1:]
}

func readWidth(L *lua.LState, text string) (width int, rest string) {
	rest = strings.TrimLeft(text, "0123456789")
	digits := text[:len(text)-len(rest)]
	if len(digits) > 2 {
		fail(L, "invalid format (width or precision too long)")
	}
	for _, digit := range digits {
		width = width*10 + int(digit-'0')
	}
	return width, rest
}

func formatArgument(L *lua.LState, d directive, n int) string {
	switch d.verb {
	case 'c':
		return d.pad(string([]byte{byte(checkInt(L, n))}))
	case 'd', 'i', 'o', 'u', 'x', 'X':
		x := math.Trunc(checkNumber(L, n))
		if signed := d.verb == 'd' || d.verb == 'i'; !(x >= -0x1p63 && x < 0x1p64) || signed && x >= 0x1p63 {
			badArgument(L, n, "number has no integer representation")
		}
		return d.integer(x)
	case 'e', 'E', 'f', 'g', 'G':
		return d.float(checkNumber(L, n))
	case 'q':
		return `"` + quoter.Replace(checkString(L, n)) + `"`
	case 's':
		if L.GetMetaField(L.Get(n), "__tostring") != lua.LNil {
			L.Replace(n, lua.LString(ToString(L, L.Get(n))))
		}
		text := checkString(L, n)
		if d.precision >= 0 {
			text = text[:min(d.precision, len(text))]
		}
		return d.pad(text)
	}
	fail(L, "invalid option '%%%c' to 'format'", d.verb)
	return ""
}

func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

func (d directive) pad(text string) string {
	padding := strings.Repeat(" ", max(d.width-len(text), 0))
	if d.has("-") {
		return text + padding
	}
	return padding + text
}

// padNumber puts zeros, if they are asked for, between the prefix and the digits.
func (d directive) padNumber(prefix, digits string, zeros bool) string {
	if zeros && d.has("0") && !d.has("-") {
		prefix += strings.Repeat("0", max(d.width-len(prefix)-len(digits), 0))
	}
	return d.pad(prefix + digits)
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has("+"):
		return "+"
	case d.has(" "):
		return " "
	}
	return ""
}

func (d directive) integer(x float64) string {
	prefix, magnitude, verb := "", uint64(math.Abs(x)), d.verb
	if verb == 'd' || verb == 'i' {
		prefix = d.sign(x < 0)
	} else if x < 0 {
		magnitude = -magnitude
	}
	if verb == 'i' || verb == 'u' {
		verb = 'd'
	}
	least := d.precision
	if least < 0 {
		least = 1
	}
	digits := fmt.Sprintf("%.*"+string(rune(verb)), least, magnitude)
	switch {
	case !d.has("#") || verb == 'd':
	case verb == 'o' && !strings.HasPrefix(digits, "0"):
		prefix = "0"
	case verb != 'o' && magnitude != 0:
		prefix = "0" + string(rune(verb))
	}
	return d.padNumber(prefix, digits, d.precision < 0)
}

func (d directive) float(x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		word := number.Format(math.Abs(x))
		if d.verb < 'a' {
			word = strings.ToUpper(word)
		}
		return d.padNumber(d.sign(x < 0), word, false)
	}
	precision, format := d.precision, "%.*"
	if precision < 0 {
		precision = 6
	}
	if d.has("#") {
		format = "%#.*"
	}
	return d.padNumber(d.sign(math.Signbit(x)), fmt.Sprintf(format+string(rune(d.verb)), precision, math.Abs(x)), true)
}
