package force

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
)

// A wrapping box asks two more things of the tree. The pulls from all sides nearly cancel, so an error that is slight in
// open space would be much of what is left: a node must be further away, and pulls by its quadrupole too. And half a box
// from each point lies a seam, on whose two sides bodies pull in opposite directions: a node is split there.
const (
	wrappedOpening = 1.25
	sumEvery       = 8  // sources of a section
	sectionShare   = 16 // a node with more than one in this many points is too large to be far
)

// moments are sums over sources, about some origin.
type moments struct {
	amount float64
	first  vec3
	second matrix
}

func (m moments) plus(d vec3, amount float64) moments {
	first, s := d.Scale(amount), &m.second
	return moments{m.amount + amount, m.first.Add(first), matrix{
		s[0].AddScaled(first, d.X), s[1].AddScaled(first, d.Y), s[2].AddScaled(first, d.Z),
	}}
}

func (m moments) minus(o *moments) moments {
	s := &m.second
	return moments{m.amount - o.amount, m.first.Sub(o.first), matrix{
		s[0].Sub(o.second[0]), s[1].Sub(o.second[1]), s[2].Sub(o.second[2]),
	}}
}

// lump is far sources that pull as one.
type lump struct {
	pos            vec3
	amount, radius float64
	spread         matrix // the second moments about pos
}

// lumpOf returns the lump of moments about a node's centre of mass.
func lumpOf(n *node, m moments) lump {
	center := m.first.Scale(1 / m.amount)
	return lump{n.pos.Add(center), m.amount, n.radius, m.plus(center, -m.amount).second}
}

// section is a node's sources in order along one axis, with running sums, so that any plane splits it at once.
type section struct {
	order  []int32
	starts []float64 // the coordinate of every sumEvery-th source
	sums   []moments // of the sources before each of those, and of all
}

// wrapping is what a node has besides in a wrapping box.
type wrapping struct {
	lump
	sections [3]section // empty in the largest nodes and the smallest
}

func (t *Tree) prepareWrapping(team blocks.Team, s *scene.Scene) {
	const size = 64
	t.wrappings = blocks.Resized(t.wrappings, len(t.nodes))
	team.Run(blocks.Of(len(t.nodes), size), func(block int) {
		for index := block * size; index < min((block+1)*size, len(t.nodes)) && !s.Stopped(); index++ {
			n, w := &t.nodes[index], &t.wrappings[index]
			var all moments
			for i := n.from; i < n.to; i++ {
				all = all.plus(t.points[i].pos.Sub(n.pos), t.points[i].amount)
			}
			n.opening, w.lump = n.opening*wrappedOpening*wrappedOpening, lump{n.pos, n.amount, n.radius, all.second}
			for axis := range w.sections {
				w.sections[axis] = section{}
				if count := int(n.to - n.from); count > 2*sumEvery && count*sectionShare <= len(t.points) {
					w.sections[axis] = t.sectionOf(n, axis)
				}
			}
		}
	})
}

func (t *Tree) sectionOf(n *node, axis int) section {
	chunks := blocks.Of(int(n.to-n.from), sumEvery)
	c := section{make([]int32, 0, n.to-n.from), make([]float64, 0, chunks), make([]moments, 1, chunks+1)}
	for i := n.from; i < n.to; i++ {
		if t.points[i].amount > 0 {
			c.order = append(c.order, i)
		}
	}
	slices.SortFunc(c.order, func(a, b int32) int { return cmp.Compare(t.points[a].pos.At(axis), t.points[b].pos.At(axis)) })
	var sum moments
	for chunk := range slices.Chunk(c.order, sumEvery) {
		for _, i := range chunk {
			sum = sum.plus(t.points[i].pos.Sub(n.pos), t.points[i].amount)
		}
		c.starts, c.sums = append(c.starts, t.points[chunk[0]].pos.At(axis)), append(c.sums, sum)
	}
	return c
}

// seamsCrossed counts the axes along which a box of offsets reaches half way round a wrapping box, and returns the last.
func seamsCrossed(box *geom.Box, center, half vec3) (count, axis int) {
	beyond := magnitudes(center).Add(half).Sub(box.Half.Scale(onSeam))
	for each, by := range [...]float64{beyond.X, beyond.Y, beyond.Z} {
		if by >= 0 {
			count, axis = count+1, each
		}
	}
	return count, axis
}

// listWrapped lists a far node of a wrapping box. It reports false if the node must be opened instead.
func (w *walk) listWrapped(t *Tree, box *geom.Box, index int32, center, half vec3) bool {
	n, wrapping := &t.nodes[index], &t.wrappings[index]
	offset := box.Nearest(n.center.Sub(center))
	shift := offset.Sub(n.center.Sub(center))
	seams, axis := seamsCrossed(box, offset, n.half.Add(half))
	c := &wrapping.sections[axis]
	switch {
	case seams == 0:
		w.addLump(wrapping.lump, shift)
		return true
	case len(c.order) == 0:
		return false
	case half != (vec3{}):
		w.astride = append(w.astride, index)
		return true
	case seams > 1:
		return false
	}
	// The sources about the seam are listed singly, and those on either side as a lump.
	size, side := box.Size.At(axis), math.Copysign(1, offset.At(axis))
	seam, margin := center.At(axis)-shift.At(axis)+float64(side*size/2), float64(size*(1-onSeam))
	to := sort.SearchFloat64s(c.starts, seam-margin)
	from := max(0, to-1)
	for to < len(c.starts) && c.starts[to] <= seam+margin {
		to++
	}
	for _, i := range c.order[from*sumEvery : min(to*sumEvery, len(c.order))] {
		w.sources = append(w.sources, t.points[i].mass)
	}
	lap := vec3{}.With(axis, size)
	if from > 0 {
		w.addLump(lumpOf(n, c.sums[from]), shift.AddScaled(lap, (1-side)/2))
	}
	if above := c.sums[len(c.starts)].minus(&c.sums[to]); above.amount > 1e-9*n.amount { // less may be rounding
		w.addLump(lumpOf(n, above), shift.AddScaled(lap, (-1-side)/2))
	}
	return true
}

// addLump lists the image of a lump that lies a shift away.
func (w *walk) addLump(l lump, shift vec3) {
	l.pos = l.pos.Add(shift)
	w.lumps = append(w.lumps, l)
}

// pullOfLumps adds the pull of the lumps to the points, up to the quadrupole.
func pullOfLumps(s *scene.Scene, points []point, lumps []lump) {
	for i := range points {
		p := &points[i]
		if p.fixed {
			continue
		}
		var sum vec3
		for j := range lumps {
			l := &lumps[j]
			d := l.pos.Sub(p.pos)
			square := d.Dot(d)
			if square < p.radius*p.radius || square < l.radius*l.radius {
				core := max(p.radius, l.radius)
				sum = sum.AddScaled(d, l.amount/(core*core*core))
				continue
			}
			per := 1 / square
			along := l.spread[0].Scale(d.X*per).AddScaled(l.spread[1], d.Y*per).AddScaled(l.spread[2], d.Z*per)
			amount := l.amount + float64((float64(7.5*along.Dot(d))-float64(1.5*(l.spread[0].X+l.spread[1].Y+l.spread[2].Z)))*per)
			sum = sum.AddScaled(d.Scale(amount).AddScaled(along, -3), per*math.Sqrt(per))
		}
		s.Acceleration[p.row] = s.Acceleration[p.row].AddScaled(sum, s.Space.G)
	}
}
