// Package spot parts bodies that have been put on one spot with one velocity. No hit could: they have no line between
// their centres and no closing speed, so they would move as one ball for ever.
package spot

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"rubble/engine/physics/response"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// Find returns the slots of each group of bodies that share a position and a velocity, and would bounce off each other.
// placed is the rows that have been given a position since the last step; a group has at least one of them.
func Find(b *world.Bodies, placed []int32, responses *response.Table) (groups [][]int32) {
	suspects := suspectRows(b, placed)
	same := func(p, q int32) int {
		return cmp.Or(compare(b.Motion[p].Pos, b.Motion[q].Pos), compare(b.Motion[p].Vel, b.Motion[q].Vel))
	}
	slices.SortFunc(suspects, func(p, q int32) int {
		if order := same(p, q); order != 0 {
			return order
		}
		return cmp.Compare(b.Trait[p].Slot, b.Trait[q].Slot)
	})
	for len(suspects) > 0 {
		count := 1
		for count < len(suspects) && same(suspects[0], suspects[count]) == 0 {
			count++
		}
		groups, suspects = appendSolid(groups, b, suspects[:count], responses), suspects[count:]
	}
	return groups
}

func compare(p, q vec3) int {
	return slices.Compare([]float64{p.X, p.Y, p.Z}, []float64{q.X, q.Y, q.Z})
}

// suspectRows returns the few rows that may share their position with a placed one. A script may spawn in every frame,
// so this is one pass through a Bloom filter, and no sort or map of all bodies.
func suspectRows(b *world.Bodies, placed []int32) (rows []int32) {
	const bitsPerRow = 32
	width := max(12, bits.Len(uint(bitsPerRow*len(placed))))
	bitOf := func(row int32) uint64 {
		const odd = 0x9e3779b97f4a7c15
		p := &b.Motion[row].Pos
		// Adding zero makes -0 the same as 0.
		x, y, z := math.Float64bits(p.X+0), math.Float64bits(p.Y+0), math.Float64bits(p.Z+0)
		mixed := x ^ bits.RotateLeft64(y, 21) ^ bits.RotateLeft64(z, 42)
		return (mixed ^ mixed>>29) * odd >> (64 - width)
	}
	marked, once, twice := newBitSet(width), newBitSet(width), newBitSet(width)
	for _, row := range placed {
		marked.add(bitOf(row))
	}
	for row := range int32(len(b.Motion)) {
		if bit := bitOf(row); marked.has(bit) && b.Trait[row].Flags&world.Removed == 0 {
			if once.has(bit) {
				twice.add(bit)
			}
			once.add(bit)
			rows = append(rows, row)
		}
	}
	exact := map[vec3]bool{}
	for _, row := range placed {
		if twice.has(bitOf(row)) {
			exact[b.Motion[row].Pos] = true
		}
	}
	return slices.DeleteFunc(rows, func(row int32) bool { return !twice.has(bitOf(row)) || !exact[b.Motion[row].Pos] })
}

type bitSet []uint64

func newBitSet(width int) bitSet     { return make(bitSet, 1<<width/64) }
func (s bitSet) add(bit uint64)      { s[bit/64] |= 1 << (bit % 64) }
func (s bitSet) has(bit uint64) bool { return s[bit/64]>>(bit%64)&1 != 0 }

// appendSolid groups the rows of one spot, each group being a body and those that bounce off it.
// Bodies that merge or ignore each other are left as they are.
func appendSolid(groups [][]int32, b *world.Bodies, rows []int32, responses *response.Table) [][]int32 {
	for len(rows) > 1 {
		first := &b.Trait[rows[0]]
		group := []int32{first.Slot}
		rows = slices.DeleteFunc(rows[1:], func(row int32) bool {
			other := &b.Trait[row]
			bounces := responses.Of(first, other).Kind == world.Bounce
			if bounces {
				group = append(group, other.Slot)
			}
			// Whatever bounces off one of the first's material has been taken.
			return bounces || other.Material == first.Material
		})
		if len(group) > 1 {
			groups = append(groups, group)
		}
	}
	return groups
}
