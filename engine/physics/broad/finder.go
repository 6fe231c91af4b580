package broad

import (
	"slices"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
	"rubble/engine/world"
)

// scansBeforeIndex is how many searches of all bodies cost as much as building an index does.
const scansBeforeIndex = 32

// Finder answers questions about where bodies are. Its zero value is ready. Place must follow each new body and each
// change of a position or a radius, unless Forget does. Forget must follow a Tidy.
type Finder struct {
	scans int
	index *tree // by slot; nil until it pays
}

// Forget drops what the finder knows.
func (f *Finder) Forget() { *f = Finder{} }

// Place notes where a living body is.
func (f *Finder) Place(bodies *world.Bodies, slot int32) {
	if f.index != nil {
		f.index.put(itemOf(bodies, bodies.Row[slot]))
	}
}

// Drop notes that a body has been removed.
func (f *Finder) Drop(slot int32) {
	if f.index != nil {
		f.index.drop(slot)
	}
}

func itemOf(bodies *world.Bodies, row int32) item {
	return item{sphere: bodyOf(bodies, row), key: bodies.Trait[row].Slot}
}

// indexed counts a search, and reports whether there is an index for it.
func (f *Finder) indexed(bodies *world.Bodies) bool {
	f.scans++
	if f.index == nil && f.scans > scansBeforeIndex {
		items := make([]item, 0, bodies.Len())
		for row := range bodies.Trait {
			if bodies.Trait[row].Flags&world.Removed == 0 {
				items = append(items, itemOf(bodies, int32(row)))
			}
		}
		f.index = new(tree)
		f.index.fill(items)
	}
	return f.index != nil
}

// Near returns the bodies whose centres lie within a distance of pos, in order of creation.
func (f *Finder) Near(bodies *world.Bodies, space world.Space, pos vec3, distance float64) []world.ID {
	box := geom.NewBox(space)
	var found []world.ID
	try := func(row int32) {
		trait, d := &bodies.Trait[row], box.Nearest(bodies.Motion[row].Pos.Sub(pos))
		if d.Dot(d) <= distance*distance && trait.Flags&world.Removed == 0 {
			found = append(found, bodies.ID[trait.Slot])
		}
	}
	if f.indexed(bodies) {
		f.index.overlapping(&box, sphere{pos, distance}, response.AllClasses, func(slot int32, _ *sphere) bool {
			if row := bodies.Row[slot]; row >= 0 {
				try(row)
			}
			return true
		})
	} else {
		for row := range bodies.Motion {
			try(int32(row))
		}
	}
	slices.Sort(found)
	return found
}

// Touches reports whether a sphere meets any body.
func (f *Finder) Touches(bodies *world.Bodies, space world.Space, pos vec3, radius float64) bool {
	box := geom.NewBox(space)
	if f.indexed(bodies) {
		return !f.index.overlapping(&box, sphere{pos, radius}, response.AllClasses, func(slot int32, _ *sphere) bool {
			return bodies.Row[slot] < 0
		})
	}
	for row := range bodies.Motion {
		m := &bodies.Motion[row]
		if d, reach := box.Nearest(m.Pos.Sub(pos)), m.Radius+radius; d.Dot(d) <= reach*reach && bodies.Trait[row].Flags&world.Removed == 0 {
			return true
		}
	}
	return false
}

// Raycast returns the first body that a ray enters, the oldest in a tie, and how far along. It passes over bodies that
// hold its start.
func (f *Finder) Raycast(bodies *world.Bodies, from, direction vec3) (id world.ID, distance float64) {
	r := ray{from, direction.Normalize(), geom.Never}
	back := r.direction.Scale(-1)
	try := func(body *item) {
		d := body.center.Sub(from)
		at, _ := geom.StraightImpact(d, back, body.radius)
		if at == geom.Never || at > r.length || d.Dot(d) < body.radius*body.radius || bodies.Row[body.key] < 0 {
			return
		}
		if at < r.length || bodies.ID[body.key] < id {
			id, r.length = bodies.ID[body.key], at
		}
	}
	if f.indexed(bodies) {
		f.index.along(&f.index.root, &r, try)
		return id, r.length
	}
	for row := range bodies.Trait {
		if bodies.Trait[row].Flags&world.Removed == 0 {
			body := itemOf(bodies, int32(row))
			try(&body)
		}
	}
	return id, r.length
}
