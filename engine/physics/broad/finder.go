package broad

import (
	"slices"

	"rubble/engine/physics/geom"
	"rubble/engine/world"
)

// scansBeforeIndex is how many searches cost as much as building an index does.
const scansBeforeIndex = 16

// Finder answers questions about where bodies are. Its zero value is ready; Forget must follow every change of a position.
type Finder struct {
	scans   int
	indexed bool
	index   loose
}

// Forget drops what the finder knows.
func (f *Finder) Forget() { f.scans, f.indexed = 0, false }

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
	f.scans++
	if !f.indexed && f.scans > scansBeforeIndex && distance > 0 {
		f.index.clear()
		f.indexed = true
		for row := range bodies.Motion {
			f.index.insert(&box, int32(row), sphere{bodies.Motion[row].Pos, distance / looseCellRadii})
		}
	}
	if f.indexed {
		f.index.around(sphere{pos, distance}, func(rows []int32) {
			for _, row := range rows {
				try(row)
			}
		})
	} else {
		for row := range bodies.Motion {
			try(int32(row))
		}
	}
	slices.Sort(found)
	return found
}
