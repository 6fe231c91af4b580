package contact

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/solver"
	"rubble/engine/world"
)

// renew starts a step. It builds the lookup of the contacts that last.
func (v *Solver) renew(team blocks.Team, s *scene.Scene, set *Set) {
	set.cluster.since, set.cluster.contacts, set.span = 0, set.cluster.contacts[:0], s.Span
	set.entries = blocks.Resized(set.entries, len(set.all))
	if !v.givens.note(team, s, len(set.all)) {
		v.forget()
	}
	v.measureAll(team, s, set, func(index int32) bool {
		c, m, e := &set.all[index], &v.manifolds[index], &set.entries[index]
		c.slowHitsNow, c.hits, c.rattles, c.collapses, c.lastHit = 0, 0, 0, 0, 0
		if !c.survey(s, m, 0) {
			return false
		}
		world.Update(e, entry{key: keyOf(s, m.row, m.partner), next: e.next, held: c.held, steady: m.unlinkedPair(s)})
		m.slots = [2]int32{c.slot, c.partner.Index}
		return true
	})
	if !v.noteless {
		v.noteless = true
		s.Journal.KeepNoted(s.Bodies, world.Supported|world.Piled)
		blocks.Over(team, len(s.Bodies.Trait), func(_ int, from, to int32) {
			for row := from; row < to; row++ {
				s.Bodies.Trait[row].Scratch &^= world.Supported | world.Piled
			}
		})
	}
	for i := range set.entries {
		if set.entries[i].other.Wall != 0 {
			v.joinTwin(set, i)
		}
		set.link(i)
	}
	for i := 0; i < len(v.edges) && s.Journal.Wanting(); i++ {
		for _, row := range v.edges[i] {
			if row != solver.Ground {
				s.Journal.Keep(s.Bodies, row)
			}
		}
	}
}

// remeasure follows the move.
func (v *Solver) remeasure(team blocks.Team, s *scene.Scene, set *Set) {
	if v.givens.merged(s) {
		v.forget()
	}
	v.measureAll(team, s, set, func(index int32) bool { return set.all[index].survey(s, &v.manifolds[index], s.Span) })
}

// forget has all contacts measured in full the next time. It must follow whatever moves them within the set.
func (v *Solver) forget() { v.manifolds = v.manifolds[:0] }

// survey fills in a contact's manifold, and reports whether it lasts.
func (c *contact) survey(s *scene.Scene, m *manifold, now float64) bool {
	if !c.locate(s, m) || !m.measure(s, now) {
		return false
	}
	if m.partner.Wall != 0 {
		c.partner, c.b = m.partner, world.ID(s.WallOf(m.partner).ID)
	}
	return true
}

// measureAll finds each contact's manifold and edge. Unless the contact is steady, it leaves the manifold to inFull, which
// reports whether that lasts. Then it puts the last contacts in the places of those that have ended. The lookup must
// have no chains.
func (v *Solver) measureAll(team blocks.Team, s *scene.Scene, set *Set, inFull func(index int32) bool) {
	known, count := int32(len(v.manifolds)), len(set.all)
	v.manifolds, v.edges = blocks.Resized(v.manifolds, count), blocks.Resized(v.edges, count)
	blocks.Over(team, count, func(_ int, from, to int32) {
		for i := from; i < to; i++ {
			var lasts bool
			if i < known && set.entries[i].steady {
				lasts = v.manifolds[i].follow(s)
			} else {
				lasts = inFull(i)
			}
			edge := solver.None
			if !lasts {
				edge = ended
			} else if set.entries[i].held {
				edge = v.manifolds[i].edge()
			}
			world.Update(&v.edges[i], edge)
		}
	})
	for i := count - 1; i >= 0; i-- {
		if v.edges[i] == ended {
			count--
			set.all[i], set.entries[i], v.manifolds[i], v.edges[i] = set.all[count], set.entries[count], v.manifolds[count], v.edges[count]
		}
	}
	set.all, set.entries, v.manifolds, v.edges = set.all[:count], set.entries[:count], v.manifolds[:count], v.edges[:count]
}

// ended is the edge of a contact that is to be forgotten. No body rests on itself.
var ended solver.Edge

// reorder ends a step. Where many contacts have strayed from the order in which the solver reads them, it puts them in
// that order, for they are too many for the cache.
func (v *Solver) reorder(team blocks.Team, set *Set) {
	const fewest, mostJumps = 4096, 0.125
	order, jumps := v.impulses.Order(), 0
	if len(order) < fewest {
		return
	}
	for i := range len(order) - 1 {
		if order[i+1] != order[i]+1 {
			jumps++
		}
	}
	if float64(jumps) <= mostJumps*float64(len(order)) {
		return
	}
	v.spare = blocks.Resized(v.spare, len(order))
	blocks.Over(team, len(order), func(_ int, from, to int32) {
		for i := from; i < to; i++ {
			v.spare[i] = set.all[order[i]]
		}
	})
	set.all, v.spare = v.spare, set.all
	v.forget()
}
