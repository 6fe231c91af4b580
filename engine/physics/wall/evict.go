package wall

import (
	"slices"

	"rubble/engine/physics/geom"
)

const (
	// StrayDepth is how many radii a body must reach into a wall to be put out of it. Up to that it is left to part.
	StrayDepth = 0.1
	// CrushDepth is how far a wall that sweeps may press into a body that has nowhere to go.
	CrushDepth = 0.01
	// buriedDepth is how far a body must lie in a wall that stands, with no way out, for that to give way.
	buriedDepth = 0.5
	mostShoves  = 24
)

// Evict returns a place near pos where a sphere is out of the walls that it meets, and within a reflecting box.
// Where there is none it is crushed: the sweeping walls then give way, the fastest first, and then those that it is
// buried in. The others keep it.
func (s *Set) Evict(at Moment, pos vec3, radius float64, meets func(*Placed) bool) (to vec3, crushed bool) {
	var yielded []*Placed
	holds := func(w *Placed) bool { return meets(w) && !slices.Contains(yielded, w) }
	for {
		to, fastest, free := s.shove(at, pos, radius, holds)
		if free && !s.crosses(at, pos, to, holds) {
			return to, len(yielded) > 0
		}
		if fastest == nil {
			fastest = s.burying(at, pos, radius, holds)
		}
		if fastest == nil {
			return pos, len(yielded) > 0
		}
		yielded = append(yielded, fastest)
	}
}

// burying returns the wall that reaches deepest into a sphere, if it is buried in one.
func (s *Set) burying(at Moment, pos vec3, radius float64, holds func(*Placed) bool) (deepest *Placed) {
	least := -buriedDepth * radius
	s.eachNear(pos, radius, func(place int) {
		w := &s.All[place]
		if t, overlaps := w.Overlap(&s.Box, at, pos, radius); overlaps && t.Gap < least && holds(w) {
			deepest, least = w, t.Gap
		}
	})
	return deepest
}

// GivesWay reports whether the wall passes over a sphere that has been crushed.
func (w *Placed) GivesWay(box *geom.Box, at Moment, pos vec3, radius float64) bool {
	depth := buriedDepth
	if w.Sweeps() {
		depth = CrushDepth / 4
	}
	_, overlaps := w.Overlap(box, at, pos, radius*(1-depth))
	return overlaps
}

// shove moves a sphere out of one wall after another. It also returns the fastest sweeping wall that did so, if any.
func (s *Set) shove(at Moment, pos vec3, radius float64, holds func(*Placed) bool) (_ vec3, fastest *Placed, free bool) {
	speed := -geom.Never
	for range mostShoves {
		if s.Box.Reflects {
			pos = s.Box.Confine(pos, radius)
		}
		var deepest Touch
		s.eachNear(pos, radius, func(place int) {
			w := &s.All[place]
			if !holds(w) {
				return
			}
			t, overlaps := w.Overlap(&s.Box, at, pos, radius)
			if overlaps && t.Gap < deepest.Gap {
				deepest = t
			}
			if pushing := -t.Vel.Dot(t.Normal); overlaps && w.Sweeps() && pushing > speed {
				fastest, speed = w, pushing
			}
		})
		if deepest.Gap > -CrushDepth/4*radius {
			return pos, fastest, true
		}
		pos = pos.AddScaled(deepest.Normal, deepest.Gap)
	}
	return pos, fastest, false
}

// crosses reports whether the way between two places leads into a wall.
func (s *Set) crosses(at Moment, from, to vec3, holds func(*Placed) bool) bool {
	way := to.Sub(from)
	if way == (vec3{}) {
		return false
	}
	_, distance := s.Raycast(at, from, way.Normalize(), holds)
	return distance > 1e-9*way.Length() && distance < way.Length()
}
