package field

import (
	"fmt"
	"math"

	"rubble/engine/world"
)

// clearance is the relative room left for rounding, between two bodies and at a curved surface.
const clearance = 1e-9

// region is the part of space that a field may fill: a box, cut down to an ellipse or ellipsoid
// along its round axes, less a hole. In a wrapping world it is the image that lies around center.
type region struct {
	stopper
	center   point
	lo, hi   point
	semi     point   // half the extent along each round axis, else 0
	widest   float64 // the largest of those
	hole     float64
	upright  bool // the hole is a cylinder along y
	wraps    bool
	period   point   // the size of the world
	seamless [3]bool // it goes all the way round a wrapping world, so it has no faces on this axis
	layer    [3]bool // it is one layer along this axis: every centre lies in the middle, whatever the radius
}

func isFlat(size, radius float64) bool { return size <= 2*radius*(1+clearance) }

func newRegion(spec *Spec, space world.Space) (*region, error) {
	r := &region{
		center: pointOf(spec.Center), hole: half(spec.Inner), upright: spec.Shape == Ring,
		wraps: space.Boundary == world.Wrap, period: pointOf(space.Size),
	}
	if r.wraps {
		r.center = r.imageNear(r.center, point{})
	}
	for axis, size := range pointOf(spec.Size) {
		name := "xyz"[axis : axis+1]
		if size == 0 {
			size, r.layer[axis] = 2*spec.RadiusHi, true
		}
		if round := spec.Shape == Sphere || spec.Shape == Ring && name != "y"; round && !isFlat(size, spec.RadiusHi) {
			r.semi[axis], r.widest = half(size), max(r.widest, half(size))
		}
		if r.wraps && size >= r.period[axis] {
			size = r.period[axis]
			r.seamless[axis] = !isFlat(size, spec.RadiusHi)
		}
		lo, hi := r.center[axis]-half(size), r.center[axis]+half(size)
		if space.Boundary == world.Reflect {
			lo, hi = max(lo, -half(r.period[axis])), min(hi, half(r.period[axis]))
		}
		switch diameter := 2 * spec.RadiusHi; {
		case size < diameter*(1-clearance):
			return nil, fmt.Errorf("the field is %g across in %s, less than a body's diameter of %g, so 0 would fit", size, name, diameter)
		case hi-lo < diameter*(1-1000*clearance):
			return nil, fmt.Errorf("only %g of the field's extent in %s lies within the world, "+
				"less than a body's diameter of %g, so 0 would fit; check center and the world's size",
				max(0, hi-lo), name, diameter)
		}
		r.lo[axis], r.hi[axis] = lo, hi
	}
	if r.widest > 0 && r.hole >= r.widest {
		return nil, fmt.Errorf("inner is %g; it must be less than the field's outer diameter, %g", spec.Inner, 2*r.widest)
	}
	return r, nil
}

// imageNear returns the periodic image of p that is nearest to the point near.
func (r *region) imageNear(p, near point) point {
	for axis, period := range r.period {
		if offset := p[axis] - near[axis]; math.Abs(offset) > half(period) {
			p[axis] = near[axis] + math.Remainder(offset, period)
		}
	}
	return p
}

// span returns where along an axis the centre of a body can be.
func (r *region) span(axis int, radius float64) (lo, hi float64) {
	if r.seamless[axis] {
		return r.lo[axis], r.hi[axis]
	}
	if r.layer[axis] {
		return r.center[axis], r.center[axis]
	}
	lo, hi = r.lo[axis]+radius, r.hi[axis]-radius
	if lo <= hi {
		return lo, hi
	}
	return mix(lo, hi, 0.5), mix(lo, hi, 0.5)
}

// holds reports whether a ball that lies within the region's box lies within the region.
func (r *region) holds(b ball) bool {
	r.tick()
	if r.widest > 0 && r.outwardness(b) > 1 {
		return false
	}
	return r.hole == 0 || r.fromHole(b.at).squared() >= (r.hole+b.radius)*(r.hole+b.radius)
}

func (r *region) fromHole(p point) point {
	offset := p.minus(r.center)
	if r.upright {
		offset[1] = 0
	}
	return offset
}

// outwardness is at most 1 only for a ball inside the ellipsoid, and grows as the square of its offset.
// For any t, centres within the half axes sqrt((1-t)(a² - radius²/t)) keep the ball inside,
// and t = radius/a is tight along the axis a.
func (r *region) outwardness(b ball) float64 {
	offset := b.at.minus(r.center)
	leastT := clearance
	for _, a := range r.semi {
		if a > 0 {
			leastT = max(leastT, b.radius*b.radius/(a*a)*(1+clearance))
		}
	}
	least, tried := math.Inf(1), 0.0
	for _, tight := range r.semi {
		if tight == 0 || tight == tried {
			continue
		}
		t, sum := max(b.radius/tight, leastT), 0.0
		for axis, a := range r.semi {
			if a > 0 {
				sum += offset[axis] * offset[axis] / ((1 - t) * (float64(a*a) - b.radius*b.radius/t))
			}
		}
		least, tried = min(least, sum), tight
	}
	return least
}

// confine returns a place near the ball's that the region holds, if it finds one.
func (r *region) confine(b ball) (point, bool) {
	if r.widest > 0 {
		if out := r.outwardness(b); out > 1 {
			for axis, a := range r.semi {
				if a > 0 {
					b.at[axis] = mix(r.center[axis], b.at[axis], (1-clearance)/math.Sqrt(out))
				}
			}
		}
	}
	if offset := r.fromHole(b.at); r.hole > 0 {
		if distance := math.Sqrt(offset.squared()); distance > 0 && distance < r.hole+b.radius {
			b.at = b.at.plus(offset, (r.hole+b.radius)*(1+clearance)/distance-1)
		}
	}
	for axis, x := range b.at {
		lo, hi := r.span(axis, b.radius)
		if r.seamless[axis] {
			x = r.imageNear(b.at, r.center)[axis]
		}
		b.at[axis] = min(max(x, lo), hi)
	}
	return b.at, r.holds(b)
}
