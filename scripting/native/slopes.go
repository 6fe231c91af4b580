package native

import (
	"math"

	"rubble/engine/expr"
	"rubble/engine/portable"
	"rubble/scripting/internal/luamath"
)

// slopes is an expr.Function's Slopes.
type slopes = func(b *expr.Builder, x, y, result expr.Value) (byX, byY expr.Value)

// slopesOf has those of each function of the library math, and of the operator %. Those of a function's second result
// stand under its name and a 2.
var slopesOf = map[string]slopes{
	"ceil": level, "floor": level, "modf": level, "frexp 2": level,
	"modf 2": byOne(func(_, _ float64) float64 { return 1 }),
	"frexp":  byOne(func(x, fraction float64) float64 { return fraction / x }),
	"abs":    byOne(sign),
	"deg":    byOne(func(_, _ float64) float64 { return 180 / math.Pi }),
	"rad":    byOne(func(_, _ float64) float64 { return math.Pi / 180 }),
	"sin":    byOne(func(x, _ float64) float64 { return portable.Cos(x) }),
	"cos":    byOne(func(x, _ float64) float64 { return -portable.Sin(x) }),
	"tan":    byOne(func(_, tan float64) float64 { return 1 + float64(tan*tan) }),
	"asin":   byOne(func(x, _ float64) float64 { return 1 / math.Sqrt((1-x)*(1+x)) }),
	"acos":   byOne(func(x, _ float64) float64 { return -1 / math.Sqrt((1-x)*(1+x)) }),
	"atan":   byOne(func(x, _ float64) float64 { return 1 / (1 + float64(x*x)) }),
	"sinh":   byOne(func(x, _ float64) float64 { return portable.Cosh(x) }),
	"cosh":   byOne(func(x, _ float64) float64 { return portable.Sinh(x) }),
	"tanh":   byOne(func(x, _ float64) float64 { return 1 / (portable.Cosh(x) * portable.Cosh(x)) }),
	"log":    byOne(func(x, _ float64) float64 { return ifDefined(x) / x }),
	"log10":  byOne(func(x, _ float64) float64 { return ifDefined(x) / (x * math.Ln10) }),
	"exp":    func(_ *expr.Builder, _, _, result expr.Value) (byX, byY expr.Value) { return result, byY },
	"atan2": byTwo(func(y, x float64) float64 { return x / (float64(x*x) + float64(y*y)) },
		func(y, x float64) float64 { return -y / (float64(x*x) + float64(y*y)) }),
	"ldexp": byTwo(func(_, exponent float64) float64 { return luamath.OfTwo["ldexp"](1, exponent) }, nil),
	"fmod":  remainder(math.Trunc), "mod": remainder(math.Trunc), "%": remainder(math.Floor),
}

func level(*expr.Builder, expr.Value, expr.Value, expr.Value) (byX, byY expr.Value) { return byX, byY }

// sign ignores that of a NaN, which differs among processors.
func sign(x, _ float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return math.Copysign(1, x)
}

// ifDefined is NaN where a logarithm is, so that an energy which is no number gives no force that is one.
func ifDefined(x float64) float64 {
	if x < 0 {
		return math.NaN()
	}
	return 1
}

func byOne(slope func(x, result float64) float64) slopes {
	f := &expr.Function{OfTwo: slope}
	return func(b *expr.Builder, x, _, result expr.Value) (byX, byY expr.Value) { return b.Call(f, x, result), byY }
}

// byTwo takes nil for a slope that is zero.
func byTwo(byFirst, bySecond func(x, y float64) float64) slopes {
	first, second := &expr.Function{OfTwo: byFirst}, &expr.Function{OfTwo: bySecond}
	return func(b *expr.Builder, x, y, _ expr.Value) (byX, byY expr.Value) {
		if bySecond != nil {
			byY = b.Call(second, x, y)
		}
		return b.Call(first, x, y), byY
	}
}

func remainder(round func(float64) float64) slopes {
	return byTwo(func(_, _ float64) float64 { return 1 }, func(x, y float64) float64 { return -round(x / y) })
}
