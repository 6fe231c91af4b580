package force

import (
	"math"
	"slices"
	"sync"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
)

const (
	leafPoints  = 6
	groupPoints = 32 // nearby points share one walk of the tree
	// openingAngle is the most that a node's radius may be of its distance, for the node to pull as one mass.
	openingAngle = 0.5
)

type point struct {
	mass
	fixed  bool
	travel float64 // in half the span
	strain scene.Strain
}

// node is a box of points. Its children follow it; next is the first node that is not below it.
type node struct {
	mass
	center, half   vec3
	opening        float64 // the squared distance within which its points must be looked at
	from, to, next int32
}

// Tree is a Barnes-Hut tree that halves each box across its longest side. It keeps nothing from step to step but memory.
type Tree struct {
	Strain scene.Strain // of the last Attract

	points    []point
	sources   []mass
	nodes     []node
	wrappings []wrapping // by node, in a wrapping box
	groups    []int32
}

func (t *Tree) build() {
	t.nodes, t.groups = t.nodes[:0], t.groups[:0]
	t.split(0, int32(len(t.points)), false)
}

func (t *Tree) split(from, to int32, grouped bool) {
	points, index := t.points[from:to], int32(len(t.nodes))
	n := summarize(points)
	n.from, n.to = from, to
	t.nodes = append(t.nodes, n)
	if !grouped && len(points) <= groupPoints {
		t.groups, grouped = append(t.groups, index), true
	}
	if len(points) > leafPoints {
		middle := from + partition(points, &n)
		t.split(from, middle, grouped)
		t.split(middle, to, grouped)
	}
	t.nodes[index].next = int32(len(t.nodes))
}

func summarize(points []point) (n node) {
	lo, hi := points[0].pos, points[0].pos
	var moment vec3
	for i := range points {
		p := &points[i]
		lo = vec3{X: min(lo.X, p.pos.X), Y: min(lo.Y, p.pos.Y), Z: min(lo.Z, p.pos.Z)}
		hi = vec3{X: max(hi.X, p.pos.X), Y: max(hi.Y, p.pos.Y), Z: max(hi.Z, p.pos.Z)}
		if p.amount > 0 {
			moment, n.amount, n.radius = moment.AddScaled(p.pos, p.amount), n.amount+p.amount, max(n.radius, p.radius)
		}
	}
	n.center, n.half = lo.Add(hi).Scale(0.5), hi.Sub(lo).Scale(0.5)
	if n.amount > 0 {
		n.pos = moment.Scale(1 / n.amount)
		reach := (n.half.Length() + n.pos.Sub(n.center).Length()) / openingAngle
		n.opening = reach * reach
	}
	return n
}

// partition puts the points below the middle of the node's longest side first, and returns their number.
func partition(points []point, n *node) int32 {
	sides := []float64{n.half.X, n.half.Y, n.half.Z}
	axis := slices.Index(sides, slices.Max(sides))
	below, middle := 0, n.center.At(axis)
	for i := range points {
		if points[i].pos.At(axis) < middle {
			points[i], points[below] = points[below], points[i]
			below++
		}
	}
	if below == 0 || below == len(points) {
		return int32(len(points) / 2)
	}
	return int32(below)
}

// walk lists the masses that a box of points feels.
type walk struct {
	sources []mass
	// In a wrapping box far nodes are lumps, or lie astride a seam, which is elsewhere for each point.
	lumps   []lump
	astride []int32
}

var walks = sync.Pool{New: func() any { return new(walk) }}

// pullOnGroup adds the pull of the whole tree to a group of points.
func (t *Tree) pullOnGroup(s *scene.Scene, group int) {
	w, _ := walks.Get().(*walk)
	defer walks.Put(w)
	g := &t.nodes[t.groups[group]]
	w.astride = w.astride[:0]
	w.visit(t, &s.Box, 0, g.center, g.half)
	w.pull(s, t.points[g.from:g.to])
	for i := g.from; i < g.to; i++ {
		for _, index := range w.astride {
			w.visit(t, &s.Box, index, t.points[i].pos, vec3{})
		}
		w.pull(s, t.points[i:i+1])
	}
}

// pull adds the pull of what has been listed, and empties the lists.
func (w *walk) pull(s *scene.Scene, points []point) {
	if len(w.sources) > 0 {
		pull(s, points, w.sources)
	}
	if len(w.lumps) > 0 {
		pullOfLumps(s, points, w.lumps)
	}
	w.sources, w.lumps = w.sources[:0], w.lumps[:0]
}

// visit lists what a box feels of a node and those below it.
func (w *walk) visit(t *Tree, box *geom.Box, index int32, center, half vec3) {
	for end := t.nodes[index].next; index < end; {
		n := &t.nodes[index]
		d := magnitudes(box.Nearest(n.pos.Sub(center))).Sub(half)
		d = vec3{X: max(0, d.X), Y: max(0, d.Y), Z: max(0, d.Z)}
		far, isLeaf := d.Dot(d) > n.opening, n.next == index+1
		switch {
		case n.amount == 0:
		case far && !box.Wraps:
			w.sources = append(w.sources, n.mass)
		case far && w.listWrapped(t, box, index, center, half):
		case !isLeaf:
			index++
			continue
		default:
			for i := n.from; i < n.to; i++ {
				if t.points[i].amount > 0 {
					w.sources = append(w.sources, t.points[i].mass)
				}
			}
		}
		index = n.next
	}
}

func magnitudes(v vec3) vec3 { return vec3{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)} }
