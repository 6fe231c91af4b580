package physics

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// Sums adds the bodies up, block by block as a step does, and sums again only the blocks that have changed.
// Its zero value is ready. Change must follow each change of a body, unless Forget does.
type Sums struct {
	blocks  []Totals
	current []bool
}

// Forget drops all sums.
func (s *Sums) Forget() { clear(s.current) }

// Change notes that the body in a slot has been added, changed or removed.
func (s *Sums) Change(slot int32) {
	if block := BlockOf(slot); block < len(s.current) {
		s.current[block] = false
	}
}

// Of returns the totals.
func (s *Sums) Of(bodies *world.Bodies) *Totals {
	count := blocks.Of(len(bodies.Row), blocks.Rows)
	if count != len(s.blocks) {
		s.blocks, s.current = make([]Totals, count), make([]bool, count)
	}
	blocks.Over(Alone{}, len(bodies.Row), func(block int, from, to int32) {
		if !s.current[block] {
			s.blocks[block], s.current[block] = scene.SumSlots(bodies, from, to, 0), true
		}
	})
	return scene.AddUp(s.blocks)
}
