package contact

import (
	"slices"
	"sync/atomic"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// An island of contacts that has been still for a while falls asleep: its loads are kept, and it is not solved until it
// is hit or changed. To the hits its bodies are like any others at rest.

// forceChange is by what share of its pull the force on a sleeper may change.
const forceChange = 1e-3

// island is asleep. It is never changed, so copies of a State may share it.
type island struct {
	contacts       []contact
	sleepers       []sleeper
	witnesses      []witness
	walls          []support
	revision       uint64 // of the walls, when it fell asleep
	box            geom.Box
	span           float64 // that the loads were found for
	radius, weight float64 // the least and the most, of the contacts
	pull           float64 // the most
}

// sleeper is a body of an island as it fell asleep. The fixed bodies that the island rests on are among them.
type sleeper struct {
	id                      world.ID
	pos, spin, acceleration vec3
	radius                  float64
	trait                   world.Trait
}

// witness is a contact that stands for all between the same two materials, in showing whether their response changes.
type witness struct {
	contact           int
	friction, rolling float64
}

// beds says where the sleepers are in this step.
type beds struct {
	islands []int32 // by slot: the sleeper's island
	woken   []bool  // by island
}

func (p *sleeper) free() bool { return p.trait.Flags&world.Fixed == 0 }

// row returns the sleeper's row, or -1 if it is gone.
func (p *sleeper) row(s *scene.Scene) int32 { return rowOf(s.Bodies, p.id, new(p.trait.Slot)) }

func accelerationOf(s *scene.Scene, row int32) vec3 {
	if len(s.Acceleration) == 0 {
		return vec3{}
	}
	return s.Acceleration[row]
}

// every reports whether a test holds for all sleepers. It is put to each, from any of the team's threads.
func (l *island) every(team blocks.Team, s *scene.Scene, test func(p *sleeper, row int32) bool) bool {
	var failed atomic.Bool
	blocks.Over(team, len(l.sleepers), func(_ int, from, to int32) {
		for i := from; i < to; i++ {
			if p := &l.sleepers[i]; !test(p, p.row(s)) {
				failed.Store(true)
			}
		}
	})
	return !failed.Load()
}

// undisturbed reports whether nothing has changed that the island's rest depends on. Its bodies have had their kick.
func (l *island) undisturbed(team blocks.Team, s *scene.Scene) bool {
	unchanged := func(p *sleeper, row int32) bool {
		if row < 0 || p.free() && s.Bodies.Trait[row].Scratch&world.Linked != 0 {
			return false
		}
		m, trait, acceleration := &s.Bodies.Motion[row], &s.Bodies.Trait[row], accelerationOf(s, row)
		change, most := acceleration.Sub(p.acceleration), forceChange*l.pull
		return m.Pos == p.pos && m.Vel == acceleration.Scale(s.Span/2) && m.Radius == p.radius && change.Dot(change) <= most*most &&
			trait.Mass == p.trait.Mass && trait.Flags == p.trait.Flags && trait.Material == p.trait.Material &&
			(trait.Scratch^p.trait.Scratch)&world.Untested == 0 && s.Bodies.Spin[trait.Slot] == p.spin
	}
	if l.box != s.Box || !l.every(team, s, unchanged) || !l.wallsUndisturbed(s) {
		return false
	}
	return !slices.ContainsFunc(l.witnesses, func(w witness) bool {
		var m manifold
		c := l.contacts[w.contact]
		return !c.locate(s, &m) || !m.measure(s, 0) || m.friction != w.friction || m.rolling != w.rolling
	})
}

// contactsFor returns the island's contacts, with the loads of a span.
func (l *island) contactsFor(span float64) []contact {
	contacts := slices.Clone(l.contacts)
	for i := range contacts {
		c := &contacts[i]
		c.load[afterMove].Take(&c.load[afterMove], span/l.span)
		c.load[beforeMove].Take(&c.load[afterMove], 0.5)
		c.still = 0
	}
	return contacts
}

// wakeDisturbed starts a step.
func (c *State) wakeDisturbed(team blocks.Team, s *scene.Scene) {
	c.asleep = slices.DeleteFunc(c.asleep, func(l *island) bool {
		if l.undisturbed(team, s) {
			return false
		}
		c.all = append(c.all, l.contactsFor(c.span)...)
		return true
	})
}

// hover gives each sleeper the velocity with which gravity brings it back to where it is.
func (c *Set) hover(team blocks.Team, s *scene.Scene, drift vec3) {
	c.sleeping = len(c.asleep) > 0
	c.beds.woken = append(c.beds.woken[:0], make([]bool, len(c.asleep))...)
	if c.sleeping && len(c.beds.islands) < len(s.Bodies.ID) {
		c.beds.islands = make([]int32, len(s.Bodies.ID)+len(s.Bodies.ID)/8)
	}
	for number, l := range c.asleep {
		for i := 0; i < len(l.sleepers) && s.Journal.Wanting(); i++ {
			s.Journal.Keep(s.Bodies, l.sleepers[i].row(s))
		}
		l.every(team, s, func(p *sleeper, row int32) bool {
			if trait := &s.Bodies.Trait[row]; p.free() {
				trait.Scratch |= world.Asleep | p.trait.Scratch&(world.Supported|world.Piled)
				s.Bodies.Motion[row].Vel, c.beds.islands[trait.Slot] = drift, int32(number)
			}
			return true
		})
	}
}

// wake brings an island's contacts back in the middle of a step. Its bodies keep their mark until the step ends, since
// what has been predicted of them must hold.
func (c *Set) wake(s *scene.Scene, number int32) {
	if c.beds.woken[number] {
		return
	}
	c.beds.woken[number] = true
	c.asleep[number].press(s, 0.5) // the solver takes that much to have been given before the move
	var m manifold
	for _, each := range c.asleep[number].contactsFor(s.Span) {
		if each.locate(s, &m) {
			entry := entryFor(s, m.row, m.partner)
			entry.held, c.all = true, append(c.all, each)
			c.add(entry)
		}
	}
}

// settle follows the move. It puts the sleepers back exactly, unless a hit or a merge has moved one.
func (c *Set) settle(team blocks.Team, s *scene.Scene) {
	const rounding = 1e-6 // in radii
	inPlace := func(p *sleeper, row int32) bool {
		if row < 0 {
			return false
		}
		way := s.Bodies.Motion[row].Pos.Sub(p.pos)
		return s.Bodies.Trait[row].Mass == p.trait.Mass && way.Dot(way) <= rounding*rounding*p.radius*p.radius
	}
	kept := c.asleep[:0]
	for number, l := range c.asleep {
		if !c.beds.woken[number] && !l.every(team, s, inPlace) {
			c.wake(s, int32(number))
		}
		woken := c.beds.woken[number]
		l.every(team, s, func(p *sleeper, row int32) bool {
			if row >= 0 && p.free() {
				s.Bodies.Trait[row].Scratch &^= world.Asleep
				if m := &s.Bodies.Motion[row]; !woken {
					m.Pos, m.Vel = p.pos, vec3{}
				}
			}
			return true
		})
		if !woken {
			kept = append(kept, l)
		}
	}
	c.asleep = kept
}
