package portable

import (
	"math"
	"math/big"
)

// The coefficients in this file are those of the Cephes library.

// Sin returns the sine of an angle in radians.
func Sin(x float64) float64 {
	if x == 0 {
		return x
	}
	quarters, rest := reduce(math.Abs(x))
	if x < 0 {
		quarters += 2
	}
	return sineAfter(quarters, rest)
}

// Cos returns the cosine of an angle in radians.
func Cos(x float64) float64 {
	quarters, rest := reduce(math.Abs(x))
	return sineAfter(quarters+1, rest)
}

// Sincos returns Sin(x) and Cos(x).
func Sincos(x float64) (sin, cos float64) {
	quarters, rest := reduce(math.Abs(x))
	sin, cos = sineAfter(quarters, rest), sineAfter(quarters+1, rest)
	if math.Signbit(x) {
		sin = -sin
	}
	return sin, cos
}

// sineAfter returns the sine of some quarter turns and a small angle.
func sineAfter(quarters uint64, x float64) (sine float64) {
	if xx := x * x; quarters&1 == 0 {
		sum := horner(horner(1.58962301576546568060e-10, xx, -2.50507477628578072866e-8), xx, 2.75573136213857245213e-6)
		sum = horner(horner(sum, xx, -1.98412698295895385996e-4), xx, 8.33333333332211858878e-3)
		sine = horner(x*xx, horner(sum, xx, -1.66666666666666307295e-1), x)
	} else {
		sum := horner(horner(-1.13585365213876817300e-11, xx, 2.08757008419747316778e-9), xx, -2.75573141792967388112e-7)
		sum = horner(horner(sum, xx, 2.48015872888517045348e-5), xx, -1.38888888888730564116e-3)
		sine = horner(xx*xx, horner(sum, xx, 4.16666666666665929218e-2), horner(-0.5, xx, 1))
	}
	if quarters&2 != 0 {
		return -sine
	}
	return sine
}

// Tan returns the tangent of an angle in radians.
func Tan(x float64) float64 {
	quarters, tan := reduce(math.Abs(x))
	if xx := float64(tan * tan); xx > 1e-14 {
		above := horner(horner(-1.30936939181383777646e4, xx, 1.15351664838587416140e6), xx, -1.79565251976484877988e7)
		below := horner(horner(xx+1.36812963470692954678e4, xx, -1.32089234440210967447e6), xx, 2.50083801823357915839e7)
		tan = horner(tan, xx*above/horner(below, xx, -5.38695755929454629881e7), tan)
	}
	if quarters&1 == 1 {
		tan = -1 / tan
	}
	if math.Signbit(x) {
		return -tan
	}
	return tan
}

// reduce splits an angle that is not negative into the nearest number of quarter turns, and the rest.
func reduce(x float64) (quarters uint64, rest float64) {
	if !(x < 1<<29) {
		return reduceLarge(x)
	}
	quarters = uint64(int64(x*(4/math.Pi))+1) / 2
	// An eighth of a turn is taken off in three parts, of which the first two give exact products.
	eighths := float64(int64(2 * quarters))
	rest = x - float64(eighths*7.85398125648498535156e-1) - float64(eighths*3.77489470793079817668e-8)
	return quarters, rest - float64(eighths*2.69515142907905952645e-15)
}

// eighthsPerRadian is 4/π times 2^1216, which has enough digits for the largest float64.
var eighthsPerRadian, _ = new(big.Int).SetString("1"+
	"45f306dc9c882a53f84eafa3ea69bb81b6c52b3278872083fca2c757bd778ac36e48dc74849ba5c00c925dd413a32439fc3bd63962534e7d"+
	"d1046bea5d768909d338e04d68befc827323ac7306a673e93908bf177bf250763ff12fffbc0b301fde5e2316b414da3eda6cfd9e4f96136e"+
	"9e8c7ecd3cbfd45aea4f758fd7cbe2f67a0e73ef14a525d4d7f6bf623f1aba10ac06608df8f6d757", 16)

func reduceLarge(x float64) (quarters uint64, rest float64) {
	if !(x <= math.MaxFloat64) {
		return 0, math.NaN()
	}
	mantissa, exponent := math.Frexp(x)
	point := uint(1216 + 53 - exponent)
	var product, whole big.Int
	product.Mul(big.NewInt(int64(mantissa*(1<<53))), eighthsPerRadian)
	whole.Rsh(&product, point)
	eighths := uint64(whole.Bit(2)<<2 | whole.Bit(1)<<1 | whole.Bit(0))
	product.Sub(&product, whole.Lsh(&whole, point))
	dropped := max(product.BitLen()-53, 0)
	fraction := math.Ldexp(float64(product.Rsh(&product, uint(dropped)).Int64()), dropped-int(point))
	return (eighths + 1) / 2, (fraction - float64(eighths&1)) * (math.Pi / 4)
}

// Atan returns the arc tangent.
func Atan(x float64) float64 {
	const tailOfHalfPi = 6.123233995736765886130e-17
	switch size := math.Abs(x); {
	case size <= 0.66:
		return math.Copysign(smallAtan(size), x)
	case size > 1+math.Sqrt2:
		return math.Copysign(math.Pi/2-smallAtan(1/size)+tailOfHalfPi, x)
	default:
		return math.Copysign(math.Pi/4+smallAtan((size-1)/(size+1))+tailOfHalfPi/2, x)
	}
}

func smallAtan(x float64) float64 {
	xx := float64(x * x)
	above := horner(horner(-0.8750608600031904122785, xx, -16.15753718733365076637), xx, -75.00855792314704667340)
	above = horner(horner(above, xx, -122.8866684490136173410), xx, -64.85021904942025371773)
	below := horner(horner(xx+24.85846490142306297962, xx, 165.0270098316988542046), xx, 432.8810604912902668951)
	below = horner(horner(below, xx, 485.3903996359136964868), xx, 194.5506571482613964425)
	return horner(x, xx*above/below, x)
}

// Atan2 returns the angle from the x axis to the point (x, y).
func Atan2(y, x float64) float64 {
	if x == 0 || y == 0 || math.IsInf(x, 0) || math.IsInf(y, 0) {
		return math.Atan2(y, x) // a constant
	}
	if x < 0 {
		return Atan(y/x) + math.Copysign(math.Pi, y)
	}
	return Atan(y / x)
}

// Asin returns the arc sine.
func Asin(x float64) float64 {
	cos := math.Sqrt(1 - float64(x*x))
	if math.Abs(x) > 0.7 {
		return math.Copysign(math.Pi/2-Atan(cos/math.Abs(x)), x)
	}
	return Atan(x / cos)
}

// Acos returns the arc cosine.
func Acos(x float64) float64 { return math.Pi/2 - Asin(x) }
