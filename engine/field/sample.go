package field

import "math"

// sample proposes a uniformly random place for a ball, and reports whether the region holds it there.
func (r *region) sample(radius float64, rng *random) (ball, bool) {
	b := ball{radius: radius}
	for axis := range b.at {
		b.at[axis] = rng.between(r.span(axis, radius))
	}
	if !r.isShell() {
		return b, r.holds(b)
	}
	outer := r.widest - radius
	distance := rng.between(r.hole+radius, outer)
	likelihood, level := distance/outer, r.isLevel()
	if !level {
		likelihood *= likelihood
	}
	inside := rng.fraction() < likelihood
	for axis, x := range r.center.plus(rng.direction(level), distance) {
		if lo, hi := r.span(axis, radius); r.semi[axis] > 0 {
			b.at[axis], inside = x, inside && x >= lo && x <= hi
		}
	}
	return b, inside && r.holds(b)
}

// sampledVolume returns the region's volume if it held every point that sample proposes.
func (r *region) sampledVolume() float64 {
	extent, outer := r.hi.minus(r.lo), r.widest
	switch {
	case !r.isShell():
		return extent[0] * extent[1] * extent[2]
	case r.isLevel():
		return 2 * math.Pi * outer * (outer - r.hole) * extent[1]
	}
	return 4 * math.Pi * outer * outer * (outer - r.hole)
}

// isShell reports whether the region is a narrow ring or shell, which points from its box would seldom hit.
func (r *region) isShell() bool {
	return r.hole > 0.8*r.widest && r.semi[0] > 0 && r.semi[2] > 0 && (r.upright || r.semi[1] > 0)
}

func (r *region) isLevel() bool { return r.semi[1] == 0 }
