package link

import (
	"iter"
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/response"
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

type node struct {
	first, degree int32
	pull          vec3
}

// build makes the graph of a set, and drops from the set the links that have ended.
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

// at yields the index of each of a body's links of a kind, and the slot of its other end.
func (g *graph) at(s *scene.Scene, slot int32, kind world.LinkKind) iter.Seq2[int32, int32] {
	return func(yield func(index, other int32) bool) {
		for index := g.nodes[slot].first - 1; index >= 0; {
			side := 0
			if g.ends[index][1] == slot {
				side = 1
			}
			if g.links[index].Kind == kind && g.holds(s, index) && !yield(index, g.ends[index][1-side]) {
				return
			}
			index = g.next[index][side] - 1
		}
	}
}

// Pull implements scene.Links.
func (g *graph) Pull(slot int32) vec3 { return g.nodes[slot].pull }

// Sprung implements scene.Links.
func (g *graph) Sprung(s *scene.Scene, slot int32, now float64) (pull vec3) {
	for index := range g.at(s, slot, world.Spring) {
		l, offset := &g.links[index], g.offsetAt(s, index, now)
		if g.ends[index][0] != slot {
			offset = offset.Scale(-1)
		}
		if !l.stiff {
			pull = pull.AddScaled(offset.Normalize(), l.Stiffness*(offset.Length()-l.Length))
		}
	}
	return pull.Scale(response.InverseMass(&s.Bodies.Trait[s.Bodies.Row[slot]]))
}

// offsetAt returns the way from a link's first end to its second, at a time within the sub-step.
func (g *graph) offsetAt(s *scene.Scene, index int32, now float64) vec3 {
	l, at := &g.links[index], g.ends[index]
	from, _ := s.At(s.Bodies.Row[at[0]], now)
	to := l.Point
	if at[1] != point {
		to, _ = s.At(s.Bodies.Row[at[1]], now)
	}
	return l.between(&s.Box, from, to)
}

// Joins implements scene.Links.
func (g *graph) Joins(s *scene.Scene, slotA, slotB int32) bool {
	if g.nodes[slotB].degree < g.nodes[slotA].degree {
		slotA, slotB = slotB, slotA
	}
	for _, other := range g.at(s, slotA, world.Rod) {
		if other == slotB {
			return true
		}
	}
	return false
}

// Unjoined drops the pairs of slots that a rod joins. It is for a pass, between steps.
func (g *graph) Unjoined(s *scene.Scene, set *Set, pairs [][2]int32) [][2]int32 {
	g.build(s, set)
	defer g.clear(s)
	return slices.DeleteFunc(pairs, func(slots [2]int32) bool { return s.Joined(s.Bodies.Row[slots[0]], s.Bodies.Row[slots[1]]) })
}
