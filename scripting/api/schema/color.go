package schema

import (
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"golang.org/x/image/colornames"

	"rubble/engine/world"
)

func toColor(given lua.LValue) (world.Color, bool) {
	if text, isString := given.(lua.LString); isString {
		return parseColor(string(text))
	}
	rgb, ok := ToVector(given)
	if t, isTable := given.(*lua.LTable); isTable {
		rgb, ok = toTriple(t, [3]string{"r", "g", "b"})
	}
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
