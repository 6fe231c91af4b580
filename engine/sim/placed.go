package sim

import (
	"errors"
	"math/rand/v2"
	"slices"

	"rubble/engine/physics"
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

// rows returns the rows of the placed bodies that are alive.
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

// stepPlaced runs a step. First it tells of the placed bodies that do not fit the box, and parts those on one spot.
func (s *Sim) stepPlaced(plan physics.Plan) error {
	run, box := s.run, Space{Size: s.setup.Space.Size, Boundary: s.setup.Space.Boundary}
	run.cache.finder.Forget() // the slots may have been tidied
	if box != run.placed.box {
		run.dropped.checkWidths(&run.bodies, box)
	}
	var parted []Body
	if rows := run.placed.rows(&run.bodies); len(rows) > 0 {
		run.dropped.checkFit(&run.bodies, rows, box)
		parted = s.spread(spot.Find(s.current(), rows, s.setup.responses))
	}
	s.swapPositions(parted)
	err := s.mode.step(plan)
	if errors.Is(err, ErrStopped) {
		s.swapPositions(parted)
	} else {
		run.placed = placed{edited: run.placed.edited[:0], box: box}
	}
	return err
}

// swapPositions exchanges the positions of some copies with those of their bodies, which do not count as placed.
func (s *Sim) swapPositions(copies []Body) {
	placed := s.run.placed
	for i := range copies {
		s.run.placed.edited = nil
		// This fails only while a worker that is paused by hand holds the lock.
		_ = s.Edit(copies[i].ID, func(body *Body) { body.Pos, copies[i].Pos = copies[i].Pos, body.Pos })
	}
	s.run.placed = placed
}

// spread returns the bodies of the groups that must move, with their new positions.
func (s *Sim) spread(groups [][]int32) (moved []Body) {
	if len(groups) == 0 {
		return nil
	}
	placed := &s.run.placed
	placed.sortEdited()
	spreader := spot.Spreader{
		Space: s.setup.Space, Stop: s.stop, Random: rand.New(rand.NewPCG(s.Frame(), 0)),
		Count: func(pos Vec3, within float64) int { return len(s.Near(pos, within)) },
	}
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
	return moved
}
