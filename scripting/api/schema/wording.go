package schema

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/sandbox"
)

// Allowed says in words what the key accepts.
func (k *Key) Allowed() string {
	var ways []string
	add := func(t Type, way string) {
		if k.Type&t != 0 {
			ways = append(ways, way)
		}
	}
	add(Number, "a number"+k.bounds())
	add(Integer, "a whole number"+k.bounds())
	add(Boolean, "true or false")
	if k.Longest > 0 {
		add(String, fmt.Sprintf("a string of at most %d bytes", k.Longest))
	} else if k.Words == nil {
		add(String, "a string")
	}
	for _, word := range k.Words {
		add(String, strconv.Quote(word))
	}
	if k.Type&Number != 0 {
		add(Vector, "a vector of three such")
	} else {
		add(Vector, "a vector of three numbers"+k.bounds()+", such as {1, 2, 3}")
	}
	add(Span, "{lo, hi} of two such")
	add(Color, `{r, g, b} from 0 to 1, "#rrggbb" or a name such as "orange"`)
	add(Body, "a body")
	add(Function, "a function")
	add(Pair, `two names, such as {"ice", "rock"}`)
	add(Table, "a table")
	add(Any, "any value")
	return Join(ways, "or")
}

func (k *Key) bounds() string {
	lo, hi := k.Range()
	if hi == math.MaxFloat64 {
		return ""
	}
	return fmt.Sprintf(" from %s to %s", FormatNumber(lo), FormatNumber(hi))
}

// Join writes a list as prose: "a, b and c".
func Join(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// DidYouMean returns a suggestion to append to an error, or "" if no known word is close.
func DidYouMean(word string, known []string) string {
	if near := sandbox.Suggest(word, known); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

// UnknownName returns the error text for a name that the owner lacks. The noun is "key", "field" or "param".
func UnknownName(owner, noun string, name lua.LValue, known []string) string {
	if len(known) == 0 {
		return fmt.Sprintf("%s has no %s %s, nor any other", owner, noun, Describe(name))
	}
	hint := ""
	if word, isString := name.(lua.LString); isString {
		hint = DidYouMean(string(word), known)
	}
	return fmt.Sprintf("%s has no %s %s (it has %s)%s", owner, noun, Describe(name), Join(known, "and"), hint)
}

// Named is the Value of a userdata that can say what it is, as in "a mutex".
type Named interface{ Noun() string }

// Describe shows a value in an error, briefly and without running Lua.
func Describe(value lua.LValue) string {
	const longest = 40
	switch value := value.(type) {
	case lua.LNumber:
		return FormatNumber(float64(value))
	case lua.LString:
		if len(value) > longest {
			return strconv.Quote(string(value[:longest])) + "..."
		}
		return strconv.Quote(string(value))
	case *lua.LTable:
		return describeTable(value)
	case *lua.LUserData:
		switch inner := value.Value.(type) {
		case *world.Vec3:
			return FormatVector(*inner)
		case BodyHandle:
			return "a body"
		case *world.Hit:
			return "a hit"
		case Named:
			return inner.Noun()
		}
	case lua.LBool, *lua.LNilType:
		return value.String()
	}
	return "a " + value.Type().String()
}

func describeTable(t *lua.LTable) string {
	const most = 5
	var items []string
	for key, value := range sandbox.Pairs(t) {
		if len(items) == most || key.Type() == lua.LTTable || value.Type() == lua.LTTable {
			items = append(items, "...")
			break
		}
		item := Describe(value)
		if name, isString := key.(lua.LString); isString {
			item = fmt.Sprintf("%.40s = %s", string(name), item)
		} else if key != lua.LNumber(len(items)+1) {
			item = fmt.Sprintf("[%s] = %s", Describe(key), item)
		}
		items = append(items, item)
	}
	return "{" + strings.Join(items, ", ") + "}"
}

// FormatNumber writes a number as Lua does.
func FormatNumber(n float64) string { return strconv.FormatFloat(n, 'g', 14, 64) }

// FormatVector writes a vector as a call of vec3.
func FormatVector(v world.Vec3) string {
	return fmt.Sprintf("vec3(%s, %s, %s)", FormatNumber(v.X), FormatNumber(v.Y), FormatNumber(v.Z))
}

// Count writes a number with its noun: "1 bin", "2 bins".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Identifier matches the strings that Lua allows as names, and its keywords.
var Identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
