package contact

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// beds says where the sleepers are in this sub-step.
type beds struct {
	islands []int32       // by slot: the sleeper's island
	found   []whereabouts // by sleeper, island after island
	woken   []bool        // by island, as are the rest
	stirred []atomic.Bool // a check has found a change
	ends    []int32       // how many sleepers it and those before it have
}

// whereabouts is where a sleeper was last found in this sub-step. A step may sort the rows, but changes no slot.
type whereabouts struct{ row, slot int32 }

func (w whereabouts) holds(traits []world.Trait) bool {
	return w.row >= 0 && int(w.row) < len(traits) && traits[w.row].Slot == w.slot && traits[w.row].Flags&world.Removed == 0
}

// eachSleeper calls visit from the team's threads, with each sleeper's row and the number of its island.
func (c *Set) eachSleeper(team blocks.Team, s *scene.Scene, visit func(number int, p *sleeper, row int32)) {
	const ahead = 16
	ends, traits := c.beds.ends, s.Bodies.Trait
	blocks.Over(team, int(ends[len(ends)-1]), func(_ int, from, to int32) {
		number, _ := slices.BinarySearch(ends, from+1)
		for i := from; i < to; i++ {
			if i == ends[number] {
				number++
			}
			sleepers, last := c.asleep[number].sleepers, &c.beds.found[i]
			coming := sleepers[int32(len(sleepers))-ends[number]+i:]
			if !last.holds(traits) {
				if len(coming) > ahead {
					prefetch(s.Bodies, int(coming[ahead].trait.Slot))
				}
				last.slot = coming[0].trait.Slot
				last.row = rowOf(s.Bodies, coming[0].id, &last.slot)
			}
			visit(number, &coming[0], last.row)
		}
	})
}

// prefetch asks for what is stored by slot. In a poured pile, neighbours are of all ages.
func prefetch(bodies *world.Bodies, slot int) {
	if slot < len(bodies.ID) {
		broad.Prefetch(unsafe.Pointer(&bodies.ID[slot]))
		broad.Prefetch(unsafe.Pointer(&bodies.Row[slot]))
		broad.Prefetch(unsafe.Pointer(&bodies.Spin[slot]))
	}
}

// makeBeds must come before eachSleeper in each sub-step, and again if islands are dropped before its end.
func (c *Set) makeBeds() {
	b, count := &c.beds, len(c.asleep)
	b.woken, b.stirred, b.ends = blocks.Resized(b.woken, count), blocks.Resized(b.stirred, count), b.ends[:0]
	clear(b.woken)
	clear(b.stirred)
	total := int32(0)
	for _, l := range c.asleep {
		total += int32(len(l.sleepers))
		b.ends = append(b.ends, total)
	}
	b.found = blocks.Resized(b.found, int(total))
	for i := range b.found {
		b.found[i].row = -1
	}
}
