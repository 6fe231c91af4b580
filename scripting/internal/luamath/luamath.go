// Package luamath has Lua's arithmetic. The sandbox and native functions share it, so that they agree bit for bit.
package luamath

import (
	"math"

	"rubble/engine/portable"
)

const radiansPerDegree = math.Pi / 180

// The functions of the library math, apart from the random ones, by their shape. They must not be changed.
var (
	OfOne = map[string]func(x float64) float64{
		"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "sqrt": math.Sqrt,
		"sin": portable.Sin, "cos": portable.Cos, "tan": portable.Tan, "asin": portable.Asin, "acos": portable.Acos, "atan": portable.Atan,
		"sinh": portable.Sinh, "cosh": portable.Cosh, "tanh": portable.Tanh, "exp": portable.Exp, "log": portable.Log, "log10": log10,
		"deg": func(x float64) float64 { return x / radiansPerDegree },
		"rad": func(x float64) float64 { return x * radiansPerDegree },
	}
	OfTwo = map[string]func(x, y float64) float64{
		"atan2": portable.Atan2, "pow": portable.Pow, "fmod": math.Mod, "mod": math.Mod,
		"ldexp": func(x, exponent float64) float64 { return math.Ldexp(x, Int(exponent)) },
	}
	// Extremes return the best of one or more arguments. Unlike Go's min and max, they pass over a later NaN.
	Extremes = map[string]func(x, best float64) (beats bool){
		"max": func(x, best float64) bool { return x > best },
		"min": func(x, best float64) bool { return x < best },
	}
	// Splits have two results.
	Splits = map[string]func(x float64) (float64, float64){"modf": modf, "frexp": frexp}
)

// log10 is exact at powers of ten, where Go's gives 2.9999999999999996 for 1000.
func log10(x float64) float64 {
	y := portable.Log10(x)
	if whole := math.Round(y); math.Abs(whole) < 400 && math.Pow10(int(whole)) == x {
		return whole
	}
	return y
}

// Modulo is a % b.
func Modulo(a, b float64) float64 {
	return a - float64(math.Floor(a/b)*b) // the conversion forbids a fused multiply-add
}

func modf(x float64) (whole, fraction float64) {
	whole, fraction = math.Modf(x)
	if math.IsInf(whole, 0) {
		fraction = math.Copysign(0, whole)
	}
	return whole, fraction
}

func frexp(x float64) (float64, float64) {
	fraction, exponent := math.Frexp(x)
	return fraction, float64(exponent)
}

// Int truncates, and clamps the result so that the sum of two cannot overflow.
func Int(x float64) int {
	const far = math.MaxInt >> 2
	if math.IsNaN(x) {
		return 0
	}
	return int(max(min(x, far), -far))
}
