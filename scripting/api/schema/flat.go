package schema

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

// ToFlatVector accepts {1, 2} and {x = 1, y = 2}, which a flat world takes for vectors.
func ToFlatVector(given lua.LValue) (world.Vec3, bool) {
	t, isTable := given.(*lua.LTable)
	if !isTable || t.RawGetInt(3) != lua.LNil {
		return world.Vec3{}, false
	}
	first, second := t.RawGetInt(1), t.RawGetInt(2)
	if first == lua.LNil {
		first, second = t.RawGetString("x"), t.RawGetString("y")
	}
	x, isX := first.(lua.LNumber)
	y, isY := second.(lua.LNumber)
	return world.Vec3{X: float64(x), Y: float64(y)}, isX && isY && HasSize(t, 2)
}

// CheckFlat is Check, but also takes a vector of two numbers if the world is flat. It asks only when given one.
func (k *Key) CheckFlat(given lua.LValue, isFlat func() bool) (Value, error) {
	if k.Type&Vector == 0 {
		return k.Check(given)
	}
	if v, isPair := ToFlatVector(given); isPair {
		return k.checkPair(v, given, isFlat)
	}
	return k.Check(given)
}

// checkPair checks two numbers, which v has been read from.
func (k *Key) checkPair(v world.Vec3, given lua.LValue, isFlat func() bool) (Value, error) {
	if !k.InRange(v.X) || !k.InRange(v.Y) {
		return k.Check(given)
	}
	if !isFlat() {
		_, err := k.Check(given)
		return Value{}, fmt.Errorf("%w; two will do after world { flat = true }", err)
	}
	if !k.InRange(0) { // a size
		v.Z = max(v.X, v.Y)
	}
	return VectorValue(v), nil
}
