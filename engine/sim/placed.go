package sim

import (
	"math/rand/v2"
	"slices"

	"rubble/engine/physics/spot"
	"rubble/engine/world"
)

// placed is the bodies that have been given a position or a size since the last step.
type placed struct {
	firstNew ID    // it and all after it; 0 if none has been added
	edited   []ID  // older ones, some more than once
	box      Space // of the last step; only its size and boundary are set
}

func (p *placed) add(id ID) {
	if p.firstNew == 0 {
		p.firstNew = id
	}
}

func (p *placed) isNew(id ID) bool { return p.firstNew != 0 && id >= p.firstNew }

func (p *placed) edit(id ID, bodies int) {
	if p.isNew(id) {
		return
	}
	// A pause can hold any number of edits.
	if len(p.edited) > 2*bodies+64 {
		p.sortEdited()
	}
	p.edited = append(p.edited, id)
}

func (p *placed) sortEdited() {
	slices.Sort(p.edited)
	p.edited = slices.Compact(p.edited)
}

// rows returns the rows of those that live.
func (p *placed) rows(bodies *world.Bodies) (rows []int32) {
	for _, id := range p.edited {
		if slot, alive := bodies.Find(id); alive {
			rows = append(rows, bodies.Row[slot])
		}
	}
	first := len(bodies.ID)
	if p.firstNew != 0 {
		first, _ = slices.BinarySearch(bodies.ID, p.firstNew)
	}
	rows = slices.Grow(rows, len(bodies.ID)-first)
	for _, row := range bodies.Row[first:] {
		if row >= 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// settlePlaced comes before a step. It tells of the placed bodies that do not fit the box, and parts those on one spot.
func (s *Sim) settlePlaced() {
	run, box := s.run, Space{Size: s.setup.Space.Size, Boundary: s.setup.Space.Boundary}
	run.cache.finder.Forget() // the slots may have been tidied
	if box != run.placed.box {
		run.dropped.checkWidths(&run.bodies, box)
	}
	if rows := run.placed.rows(&run.bodies); len(rows) > 0 {
		run.dropped.checkFit(&run.bodies, rows, s.setup.Space)
		if groups := spot.Find(s.current(), rows, s.setup.responses); len(groups) > 0 {
			s.part(groups)
		}
	}
	run.placed = placed{edited: run.placed.edited[:0], box: box}
}

func (s *Sim) part(groups [][]int32) {
	placed := &s.run.placed
	placed.sortEdited()
	spreader := spot.Spreader{
		Space: s.setup.Space, Random: rand.New(rand.NewPCG(s.Frame(), 0)),
		Taken: func(pos Vec3, within float64) bool { return len(s.Near(pos, within)) > 0 },
	}
	var moved []Body
	for _, slots := range groups {
		group, kept := make([]Body, len(slots)), false
		for i, slot := range slots {
			group[i] = s.run.bodies.Get(slot)
		}
		// Of the bodies that were there before, one keeps the spot.
		spreader.Stays = func(body *Body) bool {
			_, edited := slices.BinarySearch(placed.edited, body.ID)
			stays := body.Fixed || !kept && !edited && !placed.isNew(body.ID)
			kept = kept || stays
			return stays
		}
		moved = append(moved, spreader.Spread(group)...)
	}
	for i := range moved {
		// This fails only while a worker that is paused by hand holds the lock, and then no step would part them either.
		_ = s.Edit(moved[i].ID, func(body *Body) { body.Pos = moved[i].Pos })
	}
}
