package wall

import (
	"cmp"
	"math"
	"slices"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/shape"
	"rubble/engine/world"
)

// Most is how many walls a Set can hold.
const Most = math.MaxUint16

// Set is the walls of a world, laid out for searching. A world without walls has a nil Set.
type Set struct {
	All []Placed // in order of creation
	Box geom.Box // that they are laid out in
	// The highest revision of any wall, and of those that do not sweep.
	Revision, StandingRevision uint64

	tree     shape.Tree // of the standing walls that have bounds
	standing []int      // by item of the tree: the place in All
	planes   []int      // that stand
	sweeping []int

	overhang float64 // how far a standing wall that wraps reaches out of the box
}

// NewSet lays out some walls, which are in order of creation.
func NewSet(courses []Course, box *geom.Box, materials *world.Names) *Set {
	if len(courses) == 0 {
		return nil
	}
	s := &Set{All: make([]Placed, len(courses)), Box: *box}
	var bounds []shape.Bounds
	for i, course := range courses {
		w := &s.All[i]
		*w = place(course, box)
		w.MaterialNumber = uint16(materials.Intern(course.Material))
		s.Revision = max(s.Revision, w.Revision)
		switch {
		case w.Sweeps():
			w.sweeper, s.sweeping = len(s.sweeping), append(s.sweeping, i)
			continue
		case w.Shape.Endless():
			s.planes = append(s.planes, i)
		default:
			s.standing, bounds = append(s.standing, i), append(bounds, w.bounds())
			s.overhang = max(s.overhang, w.overhang(box))
		}
		s.StandingRevision = max(s.StandingRevision, w.Revision)
	}
	s.tree = shape.NewTree(bounds)
	return s
}

// bounds returns the wall's bounds in the world, at the time Since.
func (w *Placed) bounds() shape.Bounds {
	corners := w.corners()
	return shape.BoundsOf(corners[:]...)
}

// corners returns where the corners of the shape's own bounds are in the world, at the time Since.
func (w *Placed) corners() (corners [8]vec3) {
	own := w.Shape.Pieces().Bounds()
	for i := range corners {
		corner := own.Lo
		for axis := range 3 {
			if i>>axis&1 == 1 {
				corner = corner.With(axis, own.Hi.At(axis))
			}
		}
		corners[i] = w.Pos.Add(w.turn.Out(corner))
	}
	return corners
}

// Find returns the place of a wall in All.
func (s *Set) Find(id world.WallID) (place int, found bool) {
	if s == nil {
		return 0, false
	}
	// Unless a wall has been removed, the ids have no gaps.
	if guess := id - s.All[0].ID; guess < world.WallID(len(s.All)) && s.All[guess].ID == id {
		return int(guess), true
	}
	return slices.BinarySearchFunc(s.All, id, func(w Placed, id world.WallID) int { return cmp.Compare(w.ID, id) })
}

// Clearance is Shape.Clearance for the standing walls.
func (s *Set) Clearance(pos vec3, needed, limit float64) float64 {
	for _, place := range s.planes {
		limit = s.All[place].clearance(Moment{}, pos, needed, limit)
	}
	if s.Box.Wraps {
		limit = min(limit, s.Box.Half.X, s.Box.Half.Y, s.Box.Half.Z)
	}
	eachImage(&s.Box, pos, max(limit, 0)+s.overhang, func(shift vec3) {
		image := pos.Add(shift)
		limit = s.tree.Clearance(image, needed, limit, func(item int32, limit float64) float64 {
			return s.All[s.standing[item]].clearance(Moment{}, image, needed, limit)
		})
	})
	return limit
}

func (w *Placed) clearance(at Moment, pos vec3, needed, limit float64) float64 {
	origin, turn := w.poseAt(at)
	return w.Shape.Clearance(turn.in(pos.Sub(origin)), needed, limit)
}
