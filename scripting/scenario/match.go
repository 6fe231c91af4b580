package scenario

import (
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
}

// declared is a group as a top level that is still a draft declares it.
type declared struct {
	group
	site   api.Site
	kept   *group         // the earlier group whose bodies it takes over, if any
	call   *api.FieldCall // of a field
	bodies batch          // to be added, unless it is kept
}

type labelled struct {
	identity identity
	labels   api.Labels
}

// matcher pairs a draft's groups with those of the running script, by arguments and in order.
type matcher struct {
	equal  map[labelled][]*group
	alike  map[identity][]*group
	claims map[*group]*declared
}

func newMatcher(earlier []*group) matcher {
	n := len(earlier)
	m := matcher{make(map[labelled][]*group, n), make(map[identity][]*group, n), make(map[*group]*declared, n)}
	for _, g := range earlier {
		key := labelled{g.identity, g.labels}
		m.equal[key] = append(m.equal[key], g)
		m.alike[g.identity] = append(m.alike[g.identity], g)
	}
	return m
}

// match finds an earlier group for d. It returns the declaration that is left to make new bodies, or nil.
// That may be another than d: a field that is wholly unchanged takes its bodies back from one with other labels.
// A spawn cannot, as the script already holds the body that it returned.
func (m matcher) match(d *declared) (unmatched *declared) {
	key := labelled{d.identity, d.labels}
	for len(m.equal[key]) > 0 {
		earlier := m.equal[key][0]
		m.equal[key] = m.equal[key][1:]
		switch rival := m.claims[earlier]; {
		case rival == nil:
			m.claim(earlier, d)
			return nil
		case d.call != nil:
			m.claim(earlier, d)
			rival.kept = nil
			return m.match(rival)
		}
	}
	for len(m.alike[d.identity]) > 0 {
		earlier := m.alike[d.identity][0]
		m.alike[d.identity] = m.alike[d.identity][1:]
		if m.claims[earlier] == nil {
			m.claim(earlier, d)
			return nil
		}
	}
	return d
}

func (m matcher) claim(earlier *group, d *declared) {
	m.claims[earlier], d.kept = d, earlier
	d.first, d.count, d.copy = earlier.first, earlier.count, earlier.copy
}
