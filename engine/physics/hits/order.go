package hits

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"rubble/engine/world"
)

// Whether a large world runs on islands, and in which order they finish, depends on the search. So its hits are put in
// order afterwards, and its virial is summed in a way that has no order.

// pairAge orders hits that have nothing to do with each other: walls first, and then by the age of the bodies.
type pairAge struct {
	ofBodies       int
	older, younger world.ID
}

func ageOf(hit *world.Hit) pairAge {
	if hit.B == 0 {
		return pairAge{older: hit.A}
	}
	return pairAge{1, min(hit.A, hit.B), max(hit.A, hit.B)}
}

func (a pairAge) compare(b pairAge) int {
	return cmp.Or(a.ofBodies-b.ofBodies, cmp.Compare(a.older, b.older), cmp.Compare(a.younger, b.younger))
}

// place is where a hit comes among those of its moment. It follows every hit that its bodies had before it.
type place struct {
	after pairAge // the last in age of the hit and all that led to it
	depth int     // how many hits in a row led to it
}

// putInOrder sorts hits by time, and ties by age. Each body's own hits must be in order already.
func putInOrder(hits []world.Hit, bodies *world.Bodies) {
	type key struct {
		time  float64
		index int
	}
	// Sorting keys moves each of the large hits only once.
	keys := make([]key, len(hits))
	for i := range hits {
		keys[i] = key{hits[i].Time, i}
	}
	slices.SortFunc(keys, func(a, b key) int { return cmp.Or(cmp.Compare(a.time, b.time), a.index-b.index) })
	unsorted, first := slices.Clone(hits), 0
	for i, k := range keys {
		hits[i] = unsorted[k.index]
		if i+1 == len(keys) || keys[i+1].time != k.time {
			if i > first {
				orderTies(hits[first:i+1], bodies)
			}
			first = i + 1
		}
	}
}

func orderTies(hits []world.Hit, bodies *world.Bodies) {
	type placed struct {
		place
		hit *world.Hit
	}
	all, last, unsorted := make([]placed, len(hits)), map[world.ID]place{}, slices.Clone(hits)
	for i := range unsorted {
		hit := &unsorted[i]
		own, ids := place{after: ageOf(hit)}, [2]world.ID{hit.A, hit.B}
		for _, id := range ids {
			if earlier, found := last[id]; found {
				own.depth = max(own.depth, earlier.depth+1)
				if earlier.after.compare(own.after) > 0 {
					own.after = earlier.after
				}
			}
		}
		for _, id := range ids {
			if passesHitsOn(bodies, id) {
				last[id] = own
			}
		}
		all[i] = placed{own, hit}
	}
	slices.SortFunc(all, func(a, b placed) int {
		return cmp.Or(a.after.compare(b.after), a.depth-b.depth, ageOf(a.hit).compare(ageOf(b.hit)))
	})
	for i, each := range all {
		hits[i] = *each.hit
	}
}

// passesHitsOn reports whether one hit on a body can lead to another. On a wall or a fixed body it cannot.
func passesHitsOn(bodies *world.Bodies, id world.ID) bool {
	slot, alive := bodies.Find(id)
	if !alive {
		return id != 0
	}
	trait := &bodies.Trait[bodies.Row[slot]]
	return trait.Flags&world.Fixed == 0 || trait.Scratch&world.Parked != 0
}

// sumInAnyOrder adds terms that are not negative as whole multiples of a small unit, so the sum has no rounding that
// could depend on their order.
func sumInAnyOrder(terms []float64) float64 {
	largest := 0.0
	for _, term := range terms {
		largest = max(largest, term)
	}
	_, exponent := math.Frexp(largest)
	perUnit := math.Ldexp(1, min(62-exponent, 1000))
	var high, low, carry uint64
	for _, term := range terms {
		low, carry = bits.Add64(low, uint64(int64(term*perUnit)), 0)
		high += carry
	}
	return (float64(float64(high)*0x1p64) + float64(low)) / perUnit
}
