// Package reference writes api.Reference out for people and their tools: the manual's page, and annotations for editors.
package reference

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/api/schema"
)

// flow says which way a value travels. A vector, for one, is given in several forms but read back in one.
type flow int

const (
	given   flow = iota
	setting      // given, and false clears it
	read
	inForce // a setting that is read back
)

var typeNames = []struct {
	api.Type
	given, read string
}{
	{api.Number, "number", "number"},
	{api.Integer, "number", "integer"}, // Lua 5.1 has one kind of number, so 10 / 2 will do for a count
	{api.Boolean, "boolean", "boolean"},
	{api.String, "string", "string"},
	{api.Vector, "vector", "vec3"},
	{api.Span, "number[]", "number[]"},
	{api.Color, "color", "color"},
	{api.Body, "body", "body"},
	{api.Function, "function", "function"},
	{api.Pair, "string[]", "string[]"},
	{api.Table, "table", "table"},
	{api.Any, "any", "any"},
}

// typeOf writes a key's type as lua-language-server does. A table with declared keys is just "table".
func typeOf(key *api.Key, way flow) string {
	switch {
	case key.Annotation != "":
		return key.Annotation
	case key.Class != "" && key.Type == api.Function:
		return "fun(): " + key.Class
	case key.Class != "":
		return key.Class
	case way >= read && key.Type == api.Number|api.Vector:
		return "vec3"
	}
	var names []string
	for _, name := range typeNames {
		switch {
		case key.Type&name.Type == 0:
		case name.Type == api.String && key.Words != nil:
			for _, word := range key.Words {
				names = append(names, strconv.Quote(word))
			}
			if key.MoreWords {
				names = append(names, "string")
			}
		case way >= read:
			names = append(names, name.read)
		default:
			names = append(names, name.given)
		}
	}
	return strings.Join(names, "|")
}

// boundsOf gives the limits of a key, leaving out those that every number has.
func boundsOf(key *api.Key) string {
	lo, hi := key.Range()
	whole := ""
	if key.Type == api.Integer {
		whole = "whole, "
	}
	switch {
	case key.Longest > 0:
		return fmt.Sprintf("up to %d bytes", key.Longest)
	case lo <= -world.Largest && hi >= world.Largest:
		return ""
	case hi >= world.Largest:
		return whole + "from " + number(lo)
	}
	return whole + number(lo) + " to " + number(hi)
}

// defaultOf writes a key's default as Lua, if it has one.
func defaultOf(key *api.Key) string {
	switch value := key.Default; value.Type {
	case api.Number:
		if math.Abs(value.Number) >= world.Largest {
			return ""
		}
		return number(value.Number)
	case api.Span:
		if value.High == value.Number {
			return number(value.Number)
		}
		return fmt.Sprintf("{ %s, %s }", number(value.Number), number(value.High))
	case api.String:
		return strconv.Quote(value.Text)
	case api.Vector:
		return fmt.Sprintf("{ %s, %s, %s }", number(value.Vector.X), number(value.Vector.Y), number(value.Vector.Z))
	}
	return key.Default.String()
}

func number(n float64) string {
	if n == math.Trunc(n) && math.Abs(n) < 1e16 {
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	text := strings.NewReplacer("e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(n, 'g', -1, 64))
	if parts := math.Round(1 / n); len(text) > 10 && 1/parts == n {
		return "1/" + number(parts)
	}
	return text
}

// Globals returns the names that a scenario only reads, and those that it may also define or change.
func Globals() (readOnly, writable []string) {
	for _, entry := range api.Reference {
		switch {
		case entry.Kind == api.Class || strings.Contains(entry.Name, "."):
		case entry.Kind == api.Hook || entry.Name == "state":
			writable = append(writable, entry.Name)
		default:
			readOnly = append(readOnly, entry.Name)
		}
	}
	return readOnly, writable
}

func namesOf(keys []api.Key) string { return strings.Join(schema.KeyNames(keys), ", ") }
