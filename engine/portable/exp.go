package portable

import "math"

// Exp returns e^x, by Shibata's method: a series for a sixteenth of what is left beside a power of two, doubled four
// times. math.FMA is exact on every processor, so here the fusing is spelt out.
func Exp(x float64) float64 {
	const ln2Head, ln2Tail = 0.69314718055966295651160180568695068359375, 0.28235290563031577122588448175013436e-12
	switch {
	case x < -746:
		return 0
	case !(x < 710):
		return x + math.Inf(1)
	}
	const rounder = 3 << 51 // a sum with it has no fraction
	twos := float64(x*math.Log2E) + rounder - rounder
	x = math.FMA(-twos, ln2Tail, math.FMA(-twos, ln2Head, x)) / 16
	sum := math.FMA(math.FMA(math.FMA(1./40320, x, 1./5040), x, 1./720), x, 1./120)
	x = float64(x * math.FMA(math.FMA(math.FMA(math.FMA(sum, x, 1./24), x, 1./6), x, 1./2), x, 1))
	x = float64(x * (x + 2)) // e^2x - 1 from e^x - 1
	x = float64(x * (x + 2))
	x = float64(x * (x + 2))
	x = math.FMA(x, x+2, 1)
	if math.Abs(twos) > 1022 {
		return math.Ldexp(x, int(twos))
	}
	return x * math.Float64frombits(uint64(int64(twos)+1023)<<52)
}

// Log returns the natural logarithm, with fdlibm's coefficients.
func Log(x float64) float64 {
	const ln2Head, ln2Tail = 6.93147180369123816490e-01, 1.90821492927058770002e-10
	twos := 0.0
	switch {
	case x >= smallestNormal && x <= math.MaxFloat64:
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case x < smallestNormal:
		x, twos = x*0x1p54, -54
	default:
		return x
	}
	// Take out the power of two that leaves x above the square root of 1/2, and at most twice that.
	const aboveRootOfHalf = 0x3fe6a09e667f3bce
	shift := int64(math.Float64bits(x)-aboveRootOfHalf) >> 52
	twos += float64(shift)
	excess := math.Float64frombits(math.Float64bits(x)-uint64(shift)<<52) - 1

	s := excess / (2 + excess)
	s2 := s * s
	s4 := s2 * s2
	odd := horner(horner(1.479819860511658591e-01, s4, 1.818357216161805012e-01), s4, 2.857142874366239149e-01)
	even := horner(horner(1.531383769920937332e-01, s4, 2.222219843214978396e-01), s4, 3.999999999940941908e-01)
	series := float64(s2*horner(odd, s4, 6.666666666666735130e-01)) + float64(s4*even)
	halfSquare := float64(excess / 2 * excess)
	small := float64(s*(halfSquare+series)) + float64(twos*ln2Tail)
	return float64(twos*ln2Head) - (halfSquare - small - excess)
}

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 { return Log(x) * (1 / math.Ln10) }

// PlainExponent reports whether math.Pow is portable with that exponent, as it then only multiplies or takes a root.
func PlainExponent(y float64) bool { return y == math.Trunc(y) || math.Abs(y) == 0.5 }

// Pow returns x^y.
func Pow(x, y float64) float64 {
	if PlainExponent(y) || math.IsNaN(y) || !(x > 0 && x <= math.MaxFloat64) {
		return math.Pow(x, y)
	}
	whole := math.Ceil(math.Abs(y) - 0.5)
	result, twos := Exp((math.Abs(y)-whole)*Log(x)), 0
	// The powers of two are kept apart, so that nothing overflows on the way.
	square, squareTwos := math.Frexp(x)
	for left := int64(whole); left > 0; left >>= 1 {
		if left&1 == 1 {
			result, twos = result*square, twos+squareTwos
		}
		if square, squareTwos = float64(square*square), 2*squareTwos; square < 0.5 {
			square, squareTwos = 2*square, squareTwos-1
		}
	}
	if y < 0 {
		return math.Ldexp(1/result, -twos)
	}
	return math.Ldexp(result, twos)
}

// Sinh returns the hyperbolic sine, with Hart and Cheney's coefficients near zero.
func Sinh(x float64) float64 {
	if math.Abs(x) > 0.5 {
		e := Exp(math.Abs(x))
		return math.Copysign((e-1/e)/2, x)
	}
	xx := float64(x * x)
	above := horner(horner(-26.30563213397497062819489, xx, -2894.211355989563807284660366), xx, -89912.72022039509355398)
	below := horner(horner(xx-173.678953558233699533450911, xx, 15215.17378790019070696485176), xx, -630767.36404977169912)
	return horner(above, xx, -630767.3640497716991184787251) * x / below
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 {
	e := Exp(math.Abs(x))
	return float64((e + 1/e) / 2)
}

// Tanh returns the hyperbolic tangent, with Cephes' coefficients near zero.
func Tanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size == 0:
		return x
	case size >= 0.625:
		return math.Copysign(1-2/(Exp(2*size)+1), x)
	}
	xx := float64(x * x)
	above := horner(horner(-0.964399179425052238628, xx, -99.2877231001918586564), xx, -1614.68768441708447952)
	below := horner(horner(xx+112.811678491632931402, xx, 2235.48839060100448583), xx, 4844.06305325125486048)
	return x + x*xx*above/below
}
