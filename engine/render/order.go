package render

import (
	"math"
	"slices"
)

// depthOrder sorts bodies by depth in linear time. An entry has the depth in its upper half and an index in its lower.
type depthOrder struct{ entries, spare []uint64 }

func (o *depthOrder) reset() { o.entries = o.entries[:0] }

// add enters a depth, which must not be negative.
func (o *depthOrder) add(depth float32, index int) {
	o.entries = append(o.entries, uint64(math.Float32bits(depth))<<32|uint64(index))
}

// sorted returns the entries, nearest first. Depths within a part in 65,000 keep their order.
func (o *depthOrder) sorted() []uint64 {
	const digitBits, digits = 12, 1 << 12
	o.spare = slices.Grow(o.spare[:0], len(o.entries))[:len(o.entries)]
	for shift := 63 - 2*digitBits; shift < 63; shift += digitBits {
		var next [digits]uint32
		for _, entry := range o.entries {
			next[entry>>shift%digits]++
		}
		start := uint32(0)
		for digit, count := range &next {
			next[digit], start = start, start+count
		}
		for _, entry := range o.entries {
			slot := &next[entry>>shift%digits]
			o.spare[*slot] = entry
			*slot++
		}
		o.entries, o.spare = o.spare, o.entries
	}
	return o.entries
}
