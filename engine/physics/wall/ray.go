package wall

import "rubble/engine/physics/geom"

// Raycast returns the first wall that a ray meets among those that the test lets pass, and the distance, or geom.Never.
// The direction has length 1. The ray passes over a solid that holds its start, and does not wrap.
func (s *Set) Raycast(at Moment, from, direction vec3, test func(*Placed) bool) (place int, distance float64) {
	distance = geom.Never
	for i := range s.All {
		w := &s.All[i]
		if !test(w) {
			continue
		}
		origin, turn := w.poseAt(at)
		cast := func(origin vec3) {
			if found := w.raycast(turn.in(from.Sub(origin)), turn.in(direction), distance); found < distance {
				place, distance = i, found
			}
		}
		if w.wraps == (vec3{}) {
			cast(origin)
		} else {
			EachOrigin(w.At(at.Start+at.After), &s.Box, cast)
		}
	}
	return place, distance
}

// raycast is given a ray in the shape's frame. It returns the limit if that meets nothing nearer.
func (w *Placed) raycast(from, direction vec3, limit float64) float64 {
	if w.Shape.Solid() && w.Shape.Near(from, 0).Distance < 0 {
		return limit
	}
	a, size := approach{shape: w.Shape, pos: from, vel: direction, span: 1e60}, from.Length()
	if bounds := w.Shape.Pieces().Bounds(); !w.Shape.Endless() {
		size += bounds.Lo.Length() + bounds.Hi.Length()
		a.span = 2 * size
	}
	// A sheet has no side to be seen from within it, so the ray has a little width.
	a.radius = 1e-13 * size
	a.bound(1)
	sweep := sweepOf(a.pos, a.vel, 0, 2*a.radius, min(a.span, limit))
	w.Shape.Pieces().Along(&sweep, func(piece int32) {
		if hit := a.reach(piece, sweep.Until, func(Impact) bool { return false }); hit.Delay < limit {
			limit, sweep.Until = hit.Delay, hit.Delay
		}
	})
	return limit
}
