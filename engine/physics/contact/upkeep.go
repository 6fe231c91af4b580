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
	v.measure(team, s, set, 0, func(index int32) {
		c, m := &set.all[index], &v.manifolds[index]
		c.slowHitsNow, c.hits, c.rattles, c.collapses, c.lastHit = 0, 0, 0, 0, 0
		if e := &set.entries[index]; m.lasts {
			e.key, e.held, e.doublings, e.clustered = keyOf(s, m.row, m.partner), c.held, 0, false
		}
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
	for i, edge := range v.edges {
		if set.entries[i].other.Wall != 0 {
			v.joinTwin(set, i)
		}
		set.link(i)
		for _, row := range edge {
			if row != solver.Ground && s.Journal.Wanting() {
				s.Journal.Keep(s.Bodies, row)
			}
		}
	}
}

// measure finds each contact's manifold and edge, and calls done, if given, from the same thread. Then it puts the last
// contacts in the places of those that have ended. The lookup must have no chains.
func (v *Solver) measure(team blocks.Team, s *scene.Scene, set *Set, now float64, done func(index int32)) {
	count := len(set.all)
	v.manifolds, v.edges = blocks.Resized(v.manifolds, count), blocks.Resized(v.edges, count)
	blocks.Over(team, count, func(_ int, from, to int32) {
		for i := from; i < to; i++ {
			c, m := &set.all[i], &v.manifolds[i]
			m.lasts = c.locate(s, m) && m.measure(s, now)
			if m.lasts && m.partner.Wall != 0 {
				c.partner, c.b = m.partner, world.ID(s.WallOf(m.partner).ID)
			}
			switch {
			case !m.lasts:
				v.edges[i] = ended
			case c.held:
				v.edges[i] = m.edge()
			default:
				v.edges[i] = solver.None
			}
			if done != nil {
				done(i)
			}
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
}
