// Package luamath has the operations of Lua that differ from those in Go's math. The sandbox and native functions
// share it, so that they agree bit for bit.
package luamath

import "math"

const radiansPerDegree = math.Pi / 180

// Deg is math.deg.
func Deg(x float64) float64 { return x / radiansPerDegree }

// Rad is math.rad.
func Rad(x float64) float64 { return x * radiansPerDegree }

// Log10 is exact at powers of ten, where Go's gives 2.9999999999999996 for 1000.
func Log10(x float64) float64 {
	y := math.Log10(x)
	if whole := math.Round(y); math.Abs(whole) < 400 && math.Pow10(int(whole)) == x {
		return whole
	}
	return y
}

// Modulo is a % b.
func Modulo(a, b float64) float64 {
	return a - float64(math.Floor(a/b)*b) // the conversion forbids a fused multiply-add
}

// Modf is math.modf.
func Modf(x float64) (whole, fraction float64) {
	whole, fraction = math.Modf(x)
	if math.IsInf(whole, 0) {
		fraction = math.Copysign(0, whole)
	}
	return whole, fraction
}

// Int truncates, and clamps the result so that the sum of two cannot overflow.
func Int(x float64) int {
	const far = math.MaxInt >> 2
	if math.IsNaN(x) {
		return 0
	}
	return int(max(min(x, far), -far))
}
