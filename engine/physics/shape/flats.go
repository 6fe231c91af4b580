package shape

import "math"

// flat is two parallel planes with some triangles between them. For a slanted patch of a smooth surface it is far
// tighter than bounds along the axes, and spares a search the lower levels of the tree.
type flat struct {
	normal   vec3
	from, to float64 // along the normal
}

// The nodes that have a flat hold this many triangles.
const leastFlattened, mostFlattened = 4, 4096

// flatten gives the nodes of a mesh's tree their flats.
func (t *Tree) flatten(f mesh) {
	t.flats = make([]flat, 1)
	var walk func(at int32, items []int32) []int32
	walk = func(at int32, items []int32) []int32 {
		n, first := &t.nodes[at], len(items)
		if n.second == 0 {
			return append(items, n.item)
		}
		items = walk(n.second, walk(at+1, items))
		if own := items[first:]; len(own) >= leastFlattened && len(own) <= mostFlattened {
			n.item, t.flats = int32(len(t.flats)), append(t.flats, f.flatAround(own, &n.Bounds))
		}
		return items
	}
	walk(0, make([]int32, 0, len(f)))
}

func (f mesh) flatAround(pieces []int32, bounds *Bounds) flat {
	var sum vec3
	for _, piece := range pieces {
		sum = sum.AddScaled(f[piece].normal, math.Copysign(1, sum.Dot(f[piece].normal)))
	}
	around := flat{sum.Normalize(), math.Inf(1), math.Inf(-1)}
	for _, piece := range pieces {
		for _, corner := range &f[piece].corners {
			height := corner.Dot(around.normal)
			around.from, around.to = min(around.from, height), max(around.to, height)
		}
	}
	rounding := float64(1e-12 * (bounds.Lo.Length() + bounds.Hi.Length()))
	return flat{around.normal, around.from - rounding, around.to + rounding}
}

// distance returns how far a point lies outside, and is negative within.
func (f *flat) distance(p vec3) float64 {
	height := p.Dot(f.normal)
	return max(f.from-height, height-f.to)
}

// misses reports whether a sweep stays on one side.
func (f *flat) misses(s *Sweep) bool {
	start := s.From.Dot(f.normal)
	end := start + float64(s.Vel.Dot(f.normal)*s.Until)
	reach := s.Radius + float64(1e-12*(math.Abs(start)+math.Abs(end)))
	return min(start, end)-reach > f.to || max(start, end)+reach < f.from
}
