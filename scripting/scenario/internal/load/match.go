package load

import (
	"iter"

	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
)

// group is the bodies of one top-level spawn or field. Their ids are consecutive, so keeping them costs nothing.
type group struct {
	identity identity
	labels   api.Labels
	first    world.ID
	count    int
	copy     int // tells the random streams of equal fields apart
	index    int // among the running script's groups
}

// living yields those of the group's bodies that have not been removed. The loop may remove them.
func (g *group) living(simulation *sim.Sim) iter.Seq[world.ID] {
	return func(yield func(world.ID) bool) {
		id, ok := simulation.After(g.first - 1)
		for ok && id < g.first+world.ID(g.count) && yield(id) {
			id, ok = simulation.After(id)
		}
	}
}

// declared is a group of a draft.
type declared struct {
	group
	site   api.Site
	kept   *group         // the earlier group whose bodies it takes over, if any
	call   *api.FieldCall // of a field
	bodies Batch          // to be added, unless it is kept
}

type labelled struct {
	identity identity
	labels   api.Labels
}

// matcher pairs a draft's groups with those of the running script, by arguments and in order.
type matcher struct {
	earlier []*group
	claims  []*declared // of each earlier group
	// next is the first unclaimed group. While the calls come as they did before, it is all that is needed.
	next int

	equal    map[labelled][]*group // made when a call first differs
	alike    map[identity][]*group
	reserved map[*group]bool // for an unchanged call that is yet to come
	mistaken bool            // a spawn with other labels took the body of an unchanged one
}

func (m *matcher) index() {
	if m.equal != nil {
		return
	}
	rest := m.earlier[m.next:]
	m.equal, m.alike = make(map[labelled][]*group, len(rest)), make(map[identity][]*group, len(rest))
	for _, g := range rest {
		key := labelled{g.identity, g.labels}
		m.equal[key] = append(m.equal[key], g)
		m.alike[g.identity] = append(m.alike[g.identity], g)
	}
}

// reserve keeps the earlier groups that these calls leave wholly unchanged from being matched with any other.
func (m *matcher) reserve(calls []*declared) {
	m.index()
	m.reserved = map[*group]bool{}
	seen := map[labelled]int{}
	for _, d := range calls {
		key := labelled{d.identity, d.labels}
		if n := seen[key]; n < len(m.equal[key]) {
			m.reserved[m.equal[key][n]] = true
		}
		seen[key]++
	}
}

// match finds an earlier group for d. It returns the declaration that is left to make new bodies, or nil.
// That may be another than d: a field that is wholly unchanged takes its bodies back from one with other labels.
// A spawn cannot, as the script already holds the body that it returned.
func (m *matcher) match(d *declared) (unmatched *declared) {
	if m.next == len(m.earlier) {
		return d
	}
	if earlier := m.earlier[m.next]; m.equal == nil && earlier.identity == d.identity && earlier.labels == d.labels {
		m.claim(earlier, d)
		m.next++
		return nil
	}
	m.index()
	key := labelled{d.identity, d.labels}
	for len(m.equal[key]) > 0 {
		earlier := m.equal[key][0]
		m.equal[key] = m.equal[key][1:]
		switch rival := m.claims[earlier.index]; {
		case rival == nil:
			m.claim(earlier, d)
			return nil
		case d.call != nil:
			m.claim(earlier, d)
			rival.kept = nil
			return m.match(rival)
		}
		m.mistaken = true
	}
	for len(m.alike[d.identity]) > 0 {
		earlier := m.alike[d.identity][0]
		m.alike[d.identity] = m.alike[d.identity][1:]
		if !m.claimed(earlier) && !m.reserved[earlier] {
			m.claim(earlier, d)
			return nil
		}
	}
	return d
}

func (m *matcher) claimed(earlier *group) bool { return m.claims[earlier.index] != nil }

func (m *matcher) claim(earlier *group, d *declared) {
	m.claims[earlier.index], d.kept = d, earlier
	d.first, d.count, d.copy = earlier.first, earlier.count, earlier.copy
}
