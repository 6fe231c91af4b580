package render

import (
	"cmp"
	"math"
	"slices"

	"rubble/engine/frame"
)

// ranked is a body's place in a frame, and what decides whether it is among the largest.
type ranked struct {
	rank  uint64
	index int
}

// largest returns at most count free bodies, largest first, in the memory of found. Ties are broken by a hash of
// the id, so the same bodies are chosen in every frame.
func largest(found []ranked, bodies []frame.Body, count int) []ranked {
	found = found[:0]
	var least uint64
	trim := func() {
		slices.SortFunc(found, func(a, b ranked) int { return cmp.Compare(b.rank, a.rank) })
		if len(found) > count {
			found = found[:count]
			least = found[count-1].rank
		}
	}
	for i := range bodies {
		body := &bodies[i]
		if rank := uint64(math.Float32bits(body.Radius))<<32 | hashOf(body.ID)>>16&math.MaxUint32; rank >= least && !body.Fixed {
			found = append(found, ranked{rank: rank, index: i})
			if len(found) == 2*count {
				trim()
			}
		}
	}
	trim()
	return found
}
