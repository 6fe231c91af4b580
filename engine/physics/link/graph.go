package link

import (
	"iter"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// graph says which links meet at which body. It holds for one step, in which those bodies are marked as Linked.
type graph struct {
	links []link
	ends  []ends     // beside the links
	next  [][2]int32 // likewise: the next link at each end, counted from 1
	nodes []node     // by slot; all zero between steps
}

type node struct{ first, degree int32 }

// build also drops the links that have ended.
func (g *graph) build(s *scene.Scene, set *Set) {
	kept := 0
	g.ends, g.next = g.ends[:0], g.next[:0]
	if len(set.all) > 0 {
		g.nodes = blocks.Resized(g.nodes, len(s.Bodies.ID))
	}
	for i := range set.all {
		at, alive := set.all[i].locate(s.Bodies)
		if !alive {
			continue
		}
		if kept != i {
			set.all[kept] = set.all[i]
		}
		kept++
		var next [2]int32
		for side, slot := range at {
			if slot != point {
				n := &g.nodes[slot]
				next[side], n.first, n.degree = n.first, int32(kept), n.degree+1
				s.Bodies.Trait[s.Bodies.Row[slot]].Scratch |= world.Linked
			}
		}
		g.ends, g.next = append(g.ends, at), append(g.next, next)
	}
	set.all = set.all[:kept]
	g.links = set.all
}

// clear takes the marks off the bodies.
func (g *graph) clear(s *scene.Scene) {
	g.eachBody(s, func(trait *world.Trait) { trait.Scratch &^= world.Linked | world.Supported })
	for _, at := range g.ends {
		g.nodes[at[0]], g.nodes[max(0, at[1])] = node{}, node{}
	}
	g.links, g.ends = nil, g.ends[:0]
}

// eachBody visits the living bodies of the links, some more than once.
func (g *graph) eachBody(s *scene.Scene, visit func(*world.Trait)) {
	for _, at := range g.ends {
		for _, slot := range at {
			if slot != point && s.Bodies.Row[slot] >= 0 {
				visit(&s.Bodies.Trait[s.Bodies.Row[slot]])
			}
		}
	}
}

// holds reports whether a link has neither broken nor lost a body to a merge.
func (g *graph) holds(s *scene.Scene, index int32) bool {
	at := g.ends[index]
	return !g.links[index].ended && s.Bodies.Row[at[0]] >= 0 && (at[1] == point || s.Bodies.Row[at[1]] >= 0)
}

// rods yields the index of each rod of a body, and the slot of its other end.
func (g *graph) rods(s *scene.Scene, slot int32) iter.Seq2[int32, int32] {
	return func(yield func(index, other int32) bool) {
		for index := g.nodes[slot].first - 1; index >= 0; {
			side := 0
			if g.ends[index][1] == slot {
				side = 1
			}
			if g.links[index].Kind == world.Rod && g.holds(s, index) && !yield(index, g.ends[index][1-side]) {
				return
			}
			index = g.next[index][side] - 1
		}
	}
}

// Joins implements scene.Rods.
func (g *graph) Joins(s *scene.Scene, slotA, slotB int32) bool {
	if g.nodes[slotB].degree < g.nodes[slotA].degree {
		slotA, slotB = slotB, slotA
	}
	for _, other := range g.rods(s, slotA) {
		if other == slotB {
			return true
		}
	}
	return false
}
