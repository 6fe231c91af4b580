package broad

import (
	"math"
	"slices"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
)

// tree is a bounding volume hierarchy of spheres that can come and go one at a time. It is cut at medians, so a search
// takes logarithmic time whatever their sizes and however they cluster. A part that grows lopsided is built anew.
// The zero value is empty. Searches are safe for concurrent use while nothing changes it.
type tree struct {
	root   node
	stamps []uint32 // by key; an item with another stamp has been replaced, and goes when its part is next built
}

// item is a sphere under a key, which is a row or a slot.
type item struct {
	sphere
	key   int32
	stamp uint32
	class response.Class
}

type node struct {
	lo, hi  vec3             // a box around all spheres below
	classes response.Classes // of those
	halves  *[2]node         // nil in a leaf
	axis    int
	split   float64
	items   []item // of a leaf

	count, built int // items now, and when it was built
}

const (
	leafItems = 8
	// rounding is more than the error of a distance, relative to the coordinates in it.
	rounding = 1e-14
)

// fill replaces all items, and keeps the slice.
func (t *tree) fill(items []item) {
	for i := range items {
		items[i].stamp = t.drop(items[i].key)
	}
	t.root.build(items)
}

// drop takes out the item under a key, if there is one, and returns the stamp for the next.
func (t *tree) drop(key int32) uint32 {
	if missing := int(key) + 1 - len(t.stamps); missing > 0 {
		t.stamps = append(t.stamps, make([]uint32, missing)...)
	}
	t.stamps[key]++
	return t.stamps[key]
}

func (t *tree) holds(it *item) bool { return t.stamps[it.key] == it.stamp }

// put adds an item, in place of any under the same key.
func (t *tree) put(it item) {
	it.stamp = t.drop(it.key)
	for n := &t.root; ; n = &n.halves[n.side(it.center)] {
		if n.count >= 2*n.built+leafItems && (n == &t.root || n.lopsided()) {
			items := append(make([]item, 0, n.count+1), it)
			t.each(n, func(kept *item) { items = append(items, *kept) })
			n.build(items)
			return
		}
		if n.count == 0 {
			n.empty()
		}
		n.count++
		n.enclose(&it)
		if n.halves == nil {
			n.items = append(n.items, it)
			return
		}
	}
}

// each visits the items below a node.
func (t *tree) each(n *node, visit func(*item)) {
	if n.halves != nil {
		t.each(&n.halves[0], visit)
		t.each(&n.halves[1], visit)
	}
	for i := range n.items {
		if t.holds(&n.items[i]) {
			visit(&n.items[i])
		}
	}
}

func (n *node) side(p vec3) int {
	if p.At(n.axis) < n.split {
		return 0
	}
	return 1
}

func (n *node) lopsided() bool {
	return n.halves == nil || max(n.halves[0].count, n.halves[1].count) > 3*min(n.halves[0].count, n.halves[1].count)
}

func (n *node) build(items []item) {
	*n = node{count: len(items), built: len(items)}
	if len(items) <= leafItems {
		n.items = slices.Clip(items)
	} else {
		middle := len(items) / 2
		n.axis, n.halves = longestAxis(items), new([2]node)
		n.split = partition(items, middle, n.axis)
		n.halves[0].build(items[:middle])
		n.halves[1].build(items[middle:])
	}
	n.measure()
}

// resize gives each item the sphere of its key, and leaves it in its leaf.
func (n *node) resize(spheres []sphere) {
	if n.halves != nil {
		n.halves[0].resize(spheres)
		n.halves[1].resize(spheres)
	}
	for i := range n.items {
		n.items[i].sphere = spheres[n.items[i].key]
	}
	n.measure()
}

func (n *node) empty() {
	n.lo, n.classes = vec3{X: geom.Never, Y: geom.Never, Z: geom.Never}, 0
	n.hi = n.lo.Scale(-1)
}

// measure works out a node's box and classes from what it holds.
func (n *node) measure() {
	if h := n.halves; h != nil {
		n.lo, n.hi, n.classes = lower(h[0].lo, h[1].lo), upper(h[0].hi, h[1].hi), h[0].classes|h[1].classes
		return
	}
	n.empty()
	for i := range n.items {
		n.enclose(&n.items[i])
	}
}

func (n *node) enclose(it *item) {
	r := it.radius + float64(rounding*(it.radius+taxicab(it.center)))
	corner := vec3{X: r, Y: r, Z: r}
	n.lo, n.hi = lower(n.lo, it.center.Sub(corner)), upper(n.hi, it.center.Add(corner))
	n.classes |= 1 << it.class
}

func lower(a, b vec3) vec3   { return vec3{X: min(a.X, b.X), Y: min(a.Y, b.Y), Z: min(a.Z, b.Z)} }
func upper(a, b vec3) vec3   { return vec3{X: max(a.X, b.X), Y: max(a.Y, b.Y), Z: max(a.Z, b.Z)} }
func taxicab(v vec3) float64 { return math.Abs(v.X) + math.Abs(v.Y) + math.Abs(v.Z) }

// longestAxis returns the axis along which a sample of the centres spreads most.
func longestAxis(items []item) int {
	lo, hi := items[0].center, items[0].center
	for i, stride := 1, len(items)/16|1; i < len(items); i += stride {
		lo, hi = lower(lo, items[i].center), upper(hi, items[i].center)
	}
	sides := []float64{hi.X - lo.X, hi.Y - lo.Y, hi.Z - lo.Z}
	return max(0, slices.Index(sides, slices.Max(sides)))
}

// partition is quickselect: it moves the k items that are lowest along an axis to the front, and returns where the
// others begin.
func partition(items []item, k, axis int) float64 {
	// Pivots at fixed places would be slow on a lattice, so they follow a pseudo-random sequence.
	for from, to, random := 0, len(items)-1, uint32(k); from < to; {
		random = random*1664525 + 1013904223
		pivot, i, j := items[from+int(uint64(random)*uint64(to-from+1)>>32)].center.At(axis), from, to
		for i <= j {
			for items[i].center.At(axis) < pivot {
				i++
			}
			for items[j].center.At(axis) > pivot {
				j--
			}
			if i <= j {
				items[i], items[j] = items[j], items[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			from = i
		}
		if k < i {
			to = j
		}
	}
	return items[k].center.At(axis)
}
