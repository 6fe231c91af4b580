// Package portable has the functions of package math whose last bit depends on the processor, written so that it does
// not. They take the same special cases, and give the bits that math gives on a recent amd64 wherever those are right.
// All are safe for concurrent use.
//
// Whatever reaches the world's state must use these, and must wrap a product that feeds a sum in float64(), which
// forbids the compiler to fuse the two into one rounding. This package's tests hold the project to both rules.
package portable

import "math"

// horner is one step of a polynomial, rounded twice.
func horner(sum, x, coefficient float64) float64 { return float64(sum*x) + coefficient }

// Hypot returns the length of (x, y), and overflows only if that does.
func Hypot(x, y float64) float64 {
	if math.IsInf(x, 0) || math.IsInf(y, 0) {
		return math.Inf(1)
	}
	x, y = math.Abs(x), math.Abs(y)
	long := max(x, y)
	if long == 0 {
		return 0
	}
	ratio := min(x, y) / long
	return float64(long * math.Sqrt(horner(ratio, ratio, 1)))
}

// Cbrt returns the cube root, by fdlibm's method: a guess from the bits, a rational step and a Newton step.
func Cbrt(x float64) float64 {
	size := math.Abs(x)
	if !(size > 0 && size <= math.MaxFloat64) {
		return x
	}
	guess := math.Float64bits(size)/3 + 715094163<<32
	if size < smallestNormal {
		guess = math.Float64bits(size*0x1p54)/3 + 696219795<<32
	}
	root := math.Float64frombits(guess)
	cubed := horner(root*root/size, root, 19./35)
	root *= 5./14 + 45./28/(cubed+99./70-864./1225/cubed)
	root = math.Float64frombits(math.Float64bits(root)>>30<<30 + 1<<30) // so short that its square is exact
	other := size / (root * root)
	return math.Copysign(horner(root, (other-root)/(root+root+other), root), x)
}

const smallestNormal = 0x1p-1022
