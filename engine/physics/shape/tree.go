package shape

import "math"

// Tree is a hierarchy of bounds over numbered items. The zero value has none.
type Tree struct {
	nodes []node
	flats []flat // of a mesh; the first is not used
}

// node has an item, or else two children: the node after it, and the one at second. Item is then its flat, or 0.
type node struct {
	Bounds
	item, second int32
}

// NewTree returns the tree of items with these bounds.
func NewTree(items []Bounds) Tree {
	if len(items) == 0 {
		return Tree{}
	}
	leaves := make([]node, len(items))
	for i, bounds := range items {
		leaves[i] = node{Bounds: bounds, item: int32(i)}
	}
	t := Tree{nodes: make([]node, 0, 2*len(items)-1)}
	t.add(leaves)
	return t
}

// add cuts the leaves in two where their middles spread the most.
func (t *Tree) add(leaves []node) {
	at := len(t.nodes)
	t.nodes = append(t.nodes, leaves[0])
	if len(leaves) == 1 {
		return
	}
	middles := BoundsOf(leaves[0].Middle())
	for i := range leaves {
		middle := leaves[i].Middle()
		middles.Include(&Bounds{middle, middle})
	}
	spread, axis := middles.Hi.Sub(middles.Lo), 0
	for other := range 3 {
		if spread.At(other) > spread.At(axis) {
			axis = other
		}
	}
	cut, below := middles.Middle().At(axis), 0
	for i := range leaves {
		if leaves[i].Middle().At(axis) < cut {
			leaves[below], leaves[i] = leaves[i], leaves[below]
			below++
		}
	}
	if below == 0 {
		below = len(leaves) / 2
	}
	t.add(leaves[:below])
	second := len(t.nodes)
	t.add(leaves[below:])
	t.nodes[at] = node{Bounds: t.nodes[at+1].Bounds, second: int32(second)}
	t.nodes[at].Include(&t.nodes[second].Bounds)
}

// Bounds returns the bounds of all items. The tree must not be empty.
func (t *Tree) Bounds() Bounds { return t.nodes[0].Bounds }

// Around visits the items whose bounds come within a distance of p.
func (t *Tree) Around(p vec3, distance float64, visit func(item int32)) {
	if len(t.nodes) > 0 {
		t.around(0, p, distance*distance, visit)
	}
}

func (t *Tree) around(at int32, p vec3, square float64, visit func(item int32)) {
	for n := &t.nodes[at]; n.squareFrom(p) <= square; n = &t.nodes[at] {
		if n.second == 0 {
			visit(n.item)
			return
		}
		t.around(at+1, p, square, visit)
		at = n.second
	}
}

// Along visits the items whose bounds a sweep may touch, those nearer to its start first.
func (t *Tree) Along(s *Sweep, visit func(item int32)) {
	if len(t.nodes) > 0 {
		t.along(0, s, s.Vel.Length(), visit)
	}
}

func (t *Tree) along(at int32, s *Sweep, speed float64, visit func(item int32)) {
	for n := &t.nodes[at]; s.meets(&n.Bounds, speed); n = &t.nodes[at] {
		if n.second == 0 {
			visit(n.item)
			return
		}
		if n.item != 0 && t.flats[n.item].misses(s) {
			return
		}
		first, second := at+1, n.second
		if t.nodes[second].squareFrom(s.From) < t.nodes[first].squareFrom(s.From) {
			first, second = second, first
		}
		t.along(first, s, speed, visit)
		at = second
	}
}

// Clearance returns a distance from p that no item is nearer than, and at most the limit. Bounds that are small beside
// their distance stand for their items, and so do flats that are thin beside what they leave over the distance needed.
// For the other items it asks distance, which is told the least so far.
func (t *Tree) Clearance(p vec3, needed, limit float64, distance func(item int32, limit float64) float64) float64 {
	if len(t.nodes) == 0 {
		return limit
	}
	return t.clearance(0, t.nodes[0].squareFrom(p), p, needed, limit, distance)
}

func (t *Tree) clearance(at int32, square float64, p vec3, needed, limit float64, distance func(int32, float64) float64) float64 {
	if limit <= 0 || square >= limit*limit {
		return limit
	}
	n := &t.nodes[at]
	if n.second == 0 {
		return min(limit, distance(n.item, limit))
	}
	if n.item != 0 {
		f := &t.flats[n.item]
		if away := f.distance(p); away >= limit || away-needed > f.to-f.from {
			return min(limit, max(away, math.Sqrt(square)))
		}
	}
	if size := n.Hi.Sub(n.Lo); size.Dot(size) < 2*square {
		return math.Sqrt(square)
	}
	first, second := at+1, n.second
	near, far := t.nodes[first].squareFrom(p), t.nodes[second].squareFrom(p)
	if far < near {
		first, second, near, far = second, first, far, near
	}
	return t.clearance(second, far, p, needed, t.clearance(first, near, p, needed, limit, distance), distance)
}
