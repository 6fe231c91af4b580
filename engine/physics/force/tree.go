package force

import (
	"math"
	"slices"
	"sync"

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
	row   int32
	fixed bool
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
	points  []point
	sources []mass
	nodes   []node
	groups  []int32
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

var sourceLists = sync.Pool{New: func() any { return new([]mass) }}

// pullOnGroup lists the masses that a group of points feels, and adds their pull.
func (t *Tree) pullOnGroup(s *scene.Scene, group int) {
	list, _ := sourceLists.Get().(*[]mass)
	defer sourceLists.Put(list)
	g, sources := &t.nodes[t.groups[group]], (*list)[:0]
	for index := int32(0); int(index) < len(t.nodes); {
		n := &t.nodes[index]
		d := s.Box.Nearest(n.pos.Sub(g.center))
		d = vec3{X: max(0, math.Abs(d.X)-g.half.X), Y: max(0, math.Abs(d.Y)-g.half.Y), Z: max(0, math.Abs(d.Z)-g.half.Z)}
		switch {
		case n.amount == 0:
		case d.Dot(d) > n.opening:
			sources = append(sources, n.mass)
		case n.next > index+1:
			index++
			continue
		default:
			for i := n.from; i < n.to; i++ {
				if t.points[i].amount > 0 {
					sources = append(sources, t.points[i].mass)
				}
			}
		}
		index = n.next
	}
	pull(s, t.points[g.from:g.to], sources)
	*list = sources
}
