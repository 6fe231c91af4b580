package reference

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"rubble/engine/world"
	"rubble/scripting/api"
)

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
