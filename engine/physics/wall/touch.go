package wall

import (
	"rubble/engine/physics/geom"
	"rubble/engine/physics/shape"
	"rubble/engine/portable"
)

// Touch is how a sphere lies against a wall.
type Touch struct {
	Normal    vec3    // from the sphere into the wall
	Gap       float64 // negative where they overlap; geom.Never if the wall cannot act on the sphere
	Vel, Spin vec3    // of the surface there
	Bend      float64 // as in shape.Nearest
	Around    vec3    // the way along the surface in which it bends, if it does
	Piece     int32
	onRim     bool
}

// Touch returns how a sphere lies against a piece, or against the neighbour that it has moved on to.
// A sphere that rests is seated in a funnel.
func (w *Placed) Touch(box *geom.Box, at Moment, pos vec3, radius float64, piece int32, rests bool) Touch {
	origin, turn := w.poseAt(at)
	t, counts := Touch{Gap: geom.Never, Piece: piece}, false
	measure := func(shift vec3) {
		arm := pos.Add(shift).Sub(origin)
		local := turn.in(arm)
		near, found := w.Shape.Follow(local, piece)
		if rests {
			near = near.Seated(local, radius)
		}
		normal := turn.Out(near.Normal)
		within := w.counts(box, origin, pos.Add(shift).AddScaled(normal, near.Distance))
		if gap := near.Distance - radius; within && !counts || within == counts && gap < t.Gap {
			vel := w.Vel.Add(w.Spin.Cross(arm.AddScaled(normal, radius)))
			t = Touch{Normal: normal, Gap: gap, Vel: vel, Spin: w.Spin, Bend: near.Bend, Piece: found, onRim: near.OnRim}
			counts = within
			if near.Bend > 0 {
				t.Around = turn[1].Cross(normal).Normalize()
			}
		}
	}
	if w.Shape.Endless() {
		measure(vec3{})
	} else {
		eachImage(box, pos.Sub(w.cell(origin)), 2*radius, measure)
	}
	if box.Flat {
		t.flatten()
	}
	return t
}

// leastLevel is how much of a normal must lie in a flat world's plane for the wall to act there.
const leastLevel = 1e-6

// flatten gives the touch of the wall's cross-section, so that no impulse leads out of a flat world.
func (t *Touch) flatten() {
	level := portable.Hypot(t.Normal.X, t.Normal.Y)
	if level < leastLevel {
		*t = Touch{Normal: vec3{X: 1}, Gap: geom.Never, Piece: t.Piece}
		return
	}
	normal := vec3{X: t.Normal.X / level, Y: t.Normal.Y / level}
	t.Vel = t.Vel.With(2, 0).AddScaled(normal, t.Vel.Z*t.Normal.Z/level)
	t.Normal, t.Gap, t.Spin = normal, t.Gap/level, vec3{Z: t.Spin.Z}
}

// Overlap returns the touch of the piece that reaches deepest into a sphere, and whether there is one.
func (w *Placed) Overlap(box *geom.Box, at Moment, pos vec3, radius float64) (Touch, bool) {
	piece := w.deepestPiece(box, at, pos, radius)
	if piece < 0 {
		return Touch{}, false
	}
	t := w.Touch(box, at, pos, radius, piece, false)
	return t, t.Gap < 0
}

// deepestPiece returns -1 if none reaches into the sphere.
func (w *Placed) deepestPiece(box *geom.Box, at Moment, pos vec3, radius float64) int32 {
	origin, turn := w.poseAt(at)
	deepest, least := int32(-1), radius
	search := func(shift vec3) {
		local := turn.in(pos.Add(shift).Sub(origin))
		w.Shape.Pieces().Around(local, radius, func(piece int32) {
			near := w.Shape.Near(local, piece)
			if near.Distance < least && w.counts(box, origin, pos.Add(shift).AddScaled(turn.Out(near.Normal), max(0, near.Distance))) {
				deepest, least = piece, near.Distance
			}
		})
	}
	if w.Shape.Endless() {
		search(vec3{})
	} else {
		eachImage(box, pos.Sub(w.cell(origin)), radius, search)
	}
	return deepest
}

// Bearing is Touch for a sphere that rests. From the rim of one wall it goes on to another that continues the surface,
// if the test lets that pass, so that walls which are laid end to end make one floor. It returns the place of the wall.
func (s *Set) Bearing(at Moment, pos vec3, radius float64, place int, piece int32, test func(*Placed) bool) (Touch, int) {
	const mostSeams = 64
	t := s.All[place].Touch(&s.Box, at, pos, radius, piece, true)
	for seams, from := 0, -1; t.onRim && place != from && len(s.All) > 1 && seams < mostSeams; seams++ {
		rim := pos.AddScaled(t.Normal, radius+t.Gap)
		seam := 1e-6 * (radius + rim.Length())
		from = place
		s.eachNear(rim, seam, func(other int) {
			w := &s.All[other]
			if other == from {
				return
			}
			if piece := w.deepestPiece(&s.Box, at, rim, seam); piece >= 0 && test(w) {
				if next := w.Touch(&s.Box, at, pos, radius, piece, true); next.Gap < t.Gap-float64(1e-9*seam) {
					t, place = next, other
				}
			}
		})
	}
	return t, place
}

// eachNear visits the places of the walls that a sphere may meet, some more than once in a wrapping box.
func (s *Set) eachNear(pos vec3, radius float64, visit func(place int)) {
	for _, place := range s.planes {
		visit(place)
	}
	eachImage(&s.Box, pos, radius+s.overhang, func(shift vec3) {
		s.tree.Around(pos.Add(shift), radius, func(item int32) { visit(s.standing[item]) })
	})
	for _, place := range s.sweeping {
		visit(place)
	}
}

// Overlaps reports whether a sphere reaches into any wall that the test lets pass.
func (s *Set) Overlaps(at Moment, pos vec3, radius float64, test func(*Placed) bool) (found bool) {
	s.eachNear(pos, radius, func(place int) {
		if w := &s.All[place]; !found && test(w) {
			_, found = w.Overlap(&s.Box, at, pos, radius)
		}
	})
	return found
}

// Bounds returns the bounds of all walls but the endless ones, as they were last placed, and whether there are any.
func (s *Set) Bounds() (all shape.Bounds, found bool) {
	for i := range s.All {
		if w := &s.All[i]; !w.Shape.Endless() {
			own := w.bounds()
			if !found {
				all, found = own, true
			}
			all = shape.BoundsOf(all.Lo, all.Hi, own.Lo, own.Hi)
		}
	}
	return all, found
}
