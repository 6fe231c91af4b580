package field

import (
	"math"

	"rubble/engine/world"
)

// One different bit here would move every later body, so this arithmetic must stay as it is. Package portable says why
// its products are wrapped in float64().

type point [3]float64

func pointOf(v world.Vec3) point { return point{v.X, v.Y, v.Z} }

func (p point) vec3() world.Vec3 { return world.Vec3{X: p[0], Y: p[1], Z: p[2]} }

func (p point) minus(q point) point { return point{p[0] - q[0], p[1] - q[1], p[2] - q[2]} }

// plus returns p + q times s.
func (p point) plus(q point, s float64) point {
	return point{p[0] + float64(q[0]*s), p[1] + float64(q[1]*s), p[2] + float64(q[2]*s)}
}

func (p point) squared() float64 { return squared(p[0], p[1], p[2]) }

func squared(x, y, z float64) float64 { return float64(x*x) + float64(y*y) + float64(z*z) }

func half(x float64) float64 { return float64(x / 2) }

// mix returns the value that lies the fraction t of the way from a to b.
func mix(a, b, t float64) float64 { return a + float64((b-a)*t) }

// logarithm is the natural one, as the series of 2 atanh((m-1)/(m+1)) for the mantissa m.
func logarithm(x float64) float64 {
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = m+m, exponent-1
	}
	z := (m - 1) / (m + 1)
	sum := 0.0
	for _, term := range [...]float64{2. / 17, 2. / 15, 2. / 13, 2. / 11, 2. / 9, 2. / 7, 2. / 5, 2. / 3, 2} {
		sum = float64(sum*(z*z)) + term
	}
	return float64(sum*z) + float64(float64(exponent)*math.Ln2)
}
