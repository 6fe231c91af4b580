// Package link holds bodies together by rods, ropes and springs. It hands them to the solver as ties, beside the
// resting contacts, in both stages of the RATTLE method: before the move, so that each has its length after it, and after
// the move, so that none is getting longer. That keeps momentum and angular momentum, and does not damp a swing.
package link

import (
	"cmp"
	"iter"
	"slices"

	"rubble/engine/physics/geom"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// Set is all links, and what a saved world needs of them. Their order changes the result.
// A link lives until it is removed or breaks, or one of its bodies is gone.
type Set struct {
	all    []link // in order of creation; those that have ended stay until the next step
	lastID world.LinkID
	pace   pace
}

type link struct {
	world.Link
	ended  bool
	offset vec3    // from A to the other end when it was last measured, which picks the image in a wrapping box
	force  float64 // in the last sub-step, from which the solver starts
	excess float64 // how much too long it was after the last step
	stiff  bool    // a spring whose stretch was too slight to follow then, so that its tension says more
}

// Successor returns an empty set, in which the ids run on.
func (s *Set) Successor() Set { return Set{lastID: s.lastID} }

// CopyFrom makes the set a copy of another.
func (s *Set) CopyFrom(other *Set) {
	s.all, s.lastID, s.pace = append(s.all[:0], other.all...), other.lastID, other.pace
}

// NextID returns the id that the next Add gives.
func (s *Set) NextID() world.LinkID { return s.lastID + 1 }

// Held returns the number of links, with those that have ended since the last step began.
func (s *Set) Held() int { return len(s.all) }

// Add adds a valid link under a new id.
func (s *Set) Add(bodies *world.Bodies, box *geom.Box, values world.Link) world.LinkID {
	s.lastID++
	values.ID, values.Tension = s.lastID, 0
	added := link{Link: values}
	if at, alive := added.locate(bodies); alive {
		added.offset = added.measure(bodies, box, at)
		s.all = append(s.all, added)
	}
	return s.lastID
}

func (s *Set) from(id world.LinkID) []link {
	first, _ := slices.BinarySearchFunc(s.all, id, func(l link, id world.LinkID) int { return cmp.Compare(l.ID, id) })
	return s.all[first:]
}

func (s *Set) find(bodies *world.Bodies, id world.LinkID) *link {
	if rest := s.from(id); len(rest) > 0 && rest[0].ID == id {
		if _, alive := rest[0].locate(bodies); alive {
			return &rest[0]
		}
	}
	return nil
}

// Find returns the values of a living link, or nil. The caller may change all but its id and its bodies.
func (s *Set) Find(bodies *world.Bodies, id world.LinkID) *world.Link {
	if l := s.find(bodies, id); l != nil {
		return &l.Link
	}
	return nil
}

// Remove ends a link, if it lives.
func (s *Set) Remove(bodies *world.Bodies, id world.LinkID) {
	if l := s.find(bodies, id); l != nil {
		l.ended = true
	}
}

// Span is where a link lies.
type Span struct {
	From, To vec3    // A, and the other end
	Offset   vec3    // from one to the other, across the faces of a wrapping box if the link is
	Radius   float64 // of the smaller body
}

// After yields the living links that were created after id, in order.
func (s *Set) After(bodies *world.Bodies, box *geom.Box, id world.LinkID) iter.Seq2[*world.Link, Span] {
	return func(yield func(*world.Link, Span) bool) {
		for rest := s.from(id + 1); len(rest) > 0; rest = rest[1:] {
			l := &rest[0]
			if at, alive := l.locate(bodies); alive {
				from, to := l.positions(bodies, box, at)
				radius := bodies.Motion[bodies.Row[at[0]]].Radius
				if at[1] != point {
					radius = min(radius, bodies.Motion[bodies.Row[at[1]]].Radius)
				}
				if !yield(&l.Link, Span{from, to, l.between(box, from, to), radius}) {
					return
				}
			}
		}
	}
}

// ends is the slots of a link's bodies.
type ends [2]int32

// point is the slot of a fixed point.
const point = -1

// locate finds the ends of a link, and reports whether it lives.
func (l *link) locate(bodies *world.Bodies) (at ends, alive bool) {
	at[1] = point
	at[0], alive = bodies.Find(l.A)
	if alive && l.B != 0 {
		at[1], alive = bodies.Find(l.B)
	}
	return at, alive && !l.ended
}

func (l *link) positions(bodies *world.Bodies, box *geom.Box, at ends) (from, to vec3) {
	from, to = bodies.Motion[bodies.Row[at[0]]].Pos, l.Point
	if at[1] != point {
		to = bodies.Motion[bodies.Row[at[1]]].Pos
	} else if box.Flat {
		to.Z = 0
	}
	return from, to
}

// between returns the offset of the ends. In a wrapping box that is the one nearest to the last, so a link may grow to
// any length.
func (l *link) between(box *geom.Box, from, to vec3) vec3 {
	offset := to.Sub(from)
	if box.Wraps {
		offset = l.offset.Add(box.Nearest(offset.Sub(l.offset)))
	}
	if box.Flat {
		offset.Z = 0
	}
	return offset
}

func (l *link) measure(bodies *world.Bodies, box *geom.Box, at ends) vec3 {
	from, to := l.positions(bodies, box, at)
	return l.between(box, from, to)
}

// Energy returns the energy in the springs, and the virial of all links between two bodies.
func (s *Set) Energy(bodies *world.Bodies, box *geom.Box) (energy, virial float64) {
	for i := range s.all {
		l := &s.all[i]
		at, alive := l.locate(bodies)
		if !alive {
			continue
		}
		distance, tension := l.measure(bodies, box, at).Length(), l.Tension
		if l.Kind == world.Spring {
			stretch := distance - l.Length
			if l.stiff && l.Stiffness > 0 {
				stretch = l.Tension / l.Stiffness
			}
			tension = l.Stiffness * stretch
			energy += float64(tension * stretch / 2)
		}
		if l.B != 0 {
			virial -= float64(tension * distance)
		}
	}
	return energy, virial
}
