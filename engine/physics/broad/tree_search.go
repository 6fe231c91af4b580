package broad

import (
	"math"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
)

// visitor is given a key and its sphere, and reports whether the search should go on.
type visitor func(key int32, s *sphere) bool

// overlapping visits the items of some classes that overlap a sphere, nearer parts of the tree first.
// It reports whether it came to the end.
func (t *tree) overlapping(box *geom.Box, s sphere, classes response.Classes, visit visitor) bool {
	q := overlapSearch{tree: t, box: box, sphere: s, classes: classes, reach: s.radius * s.radius * (1 + rounding)}
	return !q.meets(&t.root) || q.below(&t.root, visit)
}

type overlapSearch struct {
	tree *tree
	box  *geom.Box
	sphere
	classes response.Classes
	reach   float64 // the radius, squared
}

func (q *overlapSearch) below(n *node, visit visitor) bool {
	if n.halves != nil {
		side := n.side(q.center)
		near, far := &n.halves[side], &n.halves[1-side]
		return (!q.meets(near) || q.below(near, visit)) && (!q.meets(far) || q.below(far, visit))
	}
	for i := range n.items {
		it := &n.items[i]
		d, reach := q.box.Nearest(it.center.Sub(q.center)), it.radius+q.radius
		if d.Dot(d) <= reach*reach && q.classes.Has(it.class) && q.tree.holds(it) && !visit(it.key, &it.sphere) {
			return false
		}
	}
	return true
}

// meets reports whether a node may hold what is looked for.
func (q *overlapSearch) meets(n *node) bool {
	if n.classes&q.classes == 0 {
		return false
	}
	lo, hi := n.lo.Sub(q.center), n.hi.Sub(q.center)
	if q.box.Wraps {
		middle, margin := q.box.Nearest(lo.Add(hi).Scale(0.5)), float64(rounding*(taxicab(lo)+taxicab(hi)))
		half := hi.Sub(lo).Scale(0.5).Add(vec3{X: margin, Y: margin, Z: margin})
		lo, hi = middle.Sub(half), middle.Add(half)
	}
	// Each is twice the gap along its axis, or 0 inside, without a branch.
	x := lo.X + math.Abs(lo.X) + (math.Abs(hi.X) - hi.X)
	y := lo.Y + math.Abs(lo.Y) + (math.Abs(hi.Y) - hi.Y)
	z := lo.Z + math.Abs(lo.Z) + (math.Abs(hi.Z) - hi.Z)
	return float64(x*x)+float64(y*y)+float64(z*z) <= 4*q.reach
}

// ray is a half-line that ends where the nearest thing so far was found.
type ray struct {
	from, direction vec3
	length          float64
}

// along visits the items below a node that may meet a ray, nearer parts first. The visits may shorten the ray.
func (t *tree) along(n *node, r *ray, visit func(*item)) {
	if !r.meets(n) {
		return
	}
	if n.halves != nil {
		side := n.side(r.from)
		t.along(&n.halves[side], r, visit)
		t.along(&n.halves[1-side], r, visit)
	}
	for i := range n.items {
		if t.holds(&n.items[i]) {
			visit(&n.items[i])
		}
	}
}

func (r *ray) meets(n *node) bool {
	lo, hi := n.lo.Sub(r.from), n.hi.Sub(r.from)
	enters, leaves, margin := 0.0, r.length, float64(rounding*(taxicab(lo)+taxicab(hi)))
	for axis := range 3 {
		first, last, pace := lo.At(axis)-margin, hi.At(axis)+margin, r.direction.At(axis)
		switch {
		case pace > 0:
			enters, leaves = max(enters, first/pace), min(leaves, last/pace)
		case pace < 0:
			enters, leaves = max(enters, last/pace), min(leaves, first/pace)
		case first > 0 || last < 0:
			return false
		}
	}
	return enters <= leaves
}
