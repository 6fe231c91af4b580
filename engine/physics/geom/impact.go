package geom

import "math"

// Noise is the closing speed, as a share of the bodies' speeds, that rounding alone can leave after a hit.
const Noise = 1e-14

// StraightImpact returns when two spheres in uniform relative motion come within reach, and how fast they close then.
// d and v are the second's position and velocity less the first's. Spheres that overlap and approach hit at once.
func StraightImpact(d, v vec3, reach float64) (delay, closing float64) {
	approach := -d.Dot(v)
	if approach <= 0 {
		return Never, 0
	}
	square := d.Dot(d)
	excess := square - float64(reach*reach)
	if excess <= 0 {
		return 0, approach / math.Sqrt(square)
	}
	// The cross product keeps its digits where approach² - v²·excess would cancel them, as for a distant bullet.
	miss := d.Cross(v)
	discriminant := float64(v.Dot(v)*reach*reach) - miss.Dot(miss)
	if discriminant <= 0 {
		return Never, 0
	}
	root := math.Sqrt(discriminant)
	return excess / (approach + root), root / reach
}

// CurvedImpact is StraightImpact under a relative acceleration g, up to a horizon: a falling body against a fixed one.
// The squared distance is a quartic in time. Its turning points cut the horizon into stretches on which it is monotonic.
func CurvedImpact(d, v, g vec3, reach, horizon float64) (delay, closing float64) {
	excess := func(t float64) float64 {
		at, _ := Fly(d, v, g, t)
		return at.Dot(at) - float64(reach*reach)
	}
	slope := func(t float64) float64 {
		at, vel := Fly(d, v, g, t)
		return at.Dot(vel)
	}
	bend := func(t float64) float64 {
		at, vel := Fly(d, v, g, t)
		return vel.Dot(vel) + at.Dot(g)
	}
	cuts := append(make([]float64, 0, 8), 0, horizon)
	if apex := -v.Dot(g) / g.Dot(g); apex > 0 && apex < horizon {
		cuts = append(cuts[:1], apex, horizon)
	}
	cuts = cutAtRoots(slope, cutAtRoots(bend, cuts))
	for i, from := range cuts[:len(cuts)-1] {
		to := cuts[i+1]
		if slope((from+to)/2) >= 0 || excess(to) > 0 {
			continue
		}
		if excess(from) > 0 {
			from = bisect(excess, from, to)
		}
		at, vel := Fly(d, v, g, from)
		return from, max(0, -vel.Dot(at.Normalize()))
	}
	return Never, 0
}

// cutAtRoots returns the first and last of cuts with the roots of f between them. f is monotonic from one cut to the next.
func cutAtRoots(f func(float64) float64, cuts []float64) []float64 {
	var roots [8]float64
	count := 0
	for i, from := range cuts[:len(cuts)-1] {
		if to := cuts[i+1]; (f(from) > 0) != (f(to) > 0) {
			roots[count] = bisect(f, from, to)
			count++
		}
	}
	last := cuts[len(cuts)-1]
	return append(append(cuts[:1], roots[:count]...), last)
}

// bisect returns the last time before f changes sign between from and to.
func bisect(f func(float64) float64, from, to float64) float64 {
	positive := f(from) > 0
	for range 56 {
		if middle := (from + to) / 2; (f(middle) > 0) == positive {
			from = middle
		} else {
			to = middle
		}
	}
	return from
}
