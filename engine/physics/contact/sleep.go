package contact

import (
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// An island of contacts that has been still for a while falls asleep: its loads are kept, and it is not solved until it
// is hit or changed. To the hits its bodies are like any others at rest.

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

func (p *sleeper) free() bool { return p.trait.Flags&world.Fixed == 0 }

func accelerationOf(s *scene.Scene, row int32) vec3 {
	if len(s.Acceleration) == 0 {
		return vec3{}
	}
	return s.Acceleration[row]
}

// unchanged reports whether a sleeper is as it was. It has had its kick. Its force may have changed by no more than
// would have let the island fall asleep.
func (l *island) unchanged(s *scene.Scene, p *sleeper, row int32) bool {
	if row < 0 || p.free() && s.Bodies.Trait[row].Scratch&world.Linked != 0 {
		return false
	}
	m, trait, acceleration := &s.Bodies.Motion[row], &s.Bodies.Trait[row], accelerationOf(s, row)
	change, most := acceleration.Sub(p.acceleration), stillShare(len(l.contacts))*l.pull/stepsToSleep
	return m.Pos == p.pos && m.Vel == acceleration.Scale(s.Span/2) && m.Radius == p.radius && change.Dot(change) <= most*most &&
		trait.Mass == p.trait.Mass && trait.Flags == p.trait.Flags && trait.Material == p.trait.Material &&
		(trait.Scratch^p.trait.Scratch)&world.Untested == 0 && s.Bodies.Spin[trait.Slot] == p.spin
}

// undisturbed reports whether the box, the walls and the responses are as the island's rest needs them.
func (l *island) undisturbed(s *scene.Scene) bool {
	return l.box == s.Box && l.wallsUndisturbed(s) && !slices.ContainsFunc(l.witnesses, func(w witness) bool {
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
func (c *Set) wakeDisturbed(team blocks.Team, s *scene.Scene) {
	if len(c.asleep) == 0 {
		return
	}
	c.makeBeds()
	c.eachSleeper(team, s, func(number int, p *sleeper, row int32) {
		if !c.asleep[number].unchanged(s, p, row) {
			c.beds.stirred[number].Store(true)
		}
	})
	blocks.Over(team, len(c.asleep), func(_ int, from, to int32) {
		for number := from; number < to; number++ {
			c.beds.woken[number] = c.beds.stirred[number].Load() || !c.asleep[number].undisturbed(s)
		}
	})
	for number, l := range c.asleep {
		if c.beds.woken[number] {
			c.all = append(c.all, l.contactsFor(c.span)...)
		}
	}
	if c.dropWoken() {
		c.makeBeds()
	}
}

// dropWoken forgets the islands that have woken, and reports whether there were any.
func (c *Set) dropWoken() bool {
	kept := c.asleep[:0]
	for number, l := range c.asleep {
		if !c.beds.woken[number] {
			kept = append(kept, l)
		}
	}
	dropped := c.asleep[len(kept):]
	clear(dropped)
	c.asleep = kept
	return len(dropped) > 0
}

// hover gives each sleeper the velocity with which gravity brings it back to where it is.
func (c *Set) hover(team blocks.Team, s *scene.Scene, drift vec3) {
	c.sleeping = len(c.asleep) > 0
	if !c.sleeping {
		return
	}
	c.beds.islands = blocks.Resized(c.beds.islands, len(s.Bodies.ID))
	if s.Journal.Wanting() {
		c.eachSleeper(blocks.Alone{}, s, func(_ int, _ *sleeper, row int32) { s.Journal.Keep(s.Bodies, row) })
	}
	c.eachSleeper(team, s, func(number int, p *sleeper, row int32) {
		if trait := &s.Bodies.Trait[row]; p.free() {
			trait.Scratch |= world.Asleep | p.trait.Scratch&(world.Supported|world.Piled)
			s.Bodies.Motion[row].Vel = drift
			world.Update(&c.beds.islands[trait.Slot], int32(number))
		}
	})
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
			c.all = append(c.all, each)
			c.add(entry{key: keyOf(s, m.row, m.partner), held: true})
		}
	}
}

// settle follows the move. It puts the sleepers back exactly, unless a hit or a merge has moved one.
func (c *Set) settle(team blocks.Team, s *scene.Scene) {
	if len(c.asleep) == 0 {
		return
	}
	c.eachSleeper(team, s, func(number int, p *sleeper, row int32) {
		const rounding = 1e-6 // in radii
		if row < 0 || s.Bodies.Trait[row].Mass != p.trait.Mass || s.Bodies.Motion[row].Pos.Sub(p.pos).Length() > rounding*p.radius {
			c.beds.stirred[number].Store(true)
		}
	})
	for number := range c.asleep {
		if c.beds.stirred[number].Load() {
			c.wake(s, int32(number))
		}
	}
	c.eachSleeper(team, s, func(number int, p *sleeper, row int32) {
		if row >= 0 && p.free() {
			s.Bodies.Trait[row].Scratch &^= world.Asleep
			if m := &s.Bodies.Motion[row]; !c.beds.woken[number] {
				m.Pos, m.Vel = p.pos, vec3{}
			}
		}
	})
	c.dropWoken()
}
