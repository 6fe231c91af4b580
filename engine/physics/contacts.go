package physics

import (
	"math"

	"rubble/engine/world"
)

// Hits alone cannot rest a pile: they come ever faster, and time stops. So a pair, or a body and a wall, is exact until
// it shows one of the signs below, and is then held by impulses until it drifts apart. Fast hits on it stay exact.
const (
	mostSlowHits = 16     // while near; for an elastic pair, within one step
	mostHits     = 10_000 // of an inelastic pair within one step
	// A pair is jammed after mostRattles hits in a row with under rattleRoom radii to move in.
	mostRattles = 256
	rattleRoom  = 1e-6
	// busyTurns is how often a body turns in a step before its fast hits are counted too.
	busyTurns = 64

	// creep is the distance per step, in radii, that counts as slow where nothing pulls.
	creep = 0.001
	// mostSag is how far a resting body may fall in a step, in diameters, before the step is cut into parts.
	mostSag   = 0.0015
	mostParts = 32
)

// contact is a pair, or a body and a wall, that is watched for the signs of rest, or is held.
type contact struct {
	a, b         world.ID // the older first; b is 0 for a wall
	slotA, slotB int32    // slotB is the wall's number among events
	radius       float64  // the smaller
	weight       float64  // the acceleration that presses on a wall or a fixed body

	slowHits                   int32
	slowHitsNow, hits, rattles int32 // within this step
	lastHit                    float64

	load [2]load // before the move and after it
	heft float64 // the pull times the reduced mass, when the loads were found
}

// contactEntry is what a prediction reads of a contact. It hangs in a chain from the smaller body, which has few.
type contactEntry struct {
	owner, other, next int32 // slots, and an entry counted from 1
	held, jammed       bool
}

// load is the impulse that a contact carried last, from which the next solution starts.
type load struct {
	push float64
	grip vec3
}

func (l *load) scale(by float64) { l.push, l.grip = l.push*by, l.grip.Scale(by) }

// reweigh lessens the loads if the bodies have suddenly become lighter, which the old ones would throw about.
func (c *contact) reweigh(heft float64) {
	if heft < 0.9*c.heft {
		for stage := range c.load {
			c.load[stage].scale(heft / c.heft)
		}
	}
	c.heft = heft
}

type contacts struct {
	all     []contact      // in order of creation
	entries []contactEntry // beside all
	first   []int32        // by slot: the first entry of its chain, counted from 1
	span    float64        // that the loads were found for
	solver
}

// partsFor returns into how many parts a step must be cut so that small bodies rest as well as large ones.
func (c *contacts) partsFor(span float64) int {
	radius, weight := never, 0.0
	for i := range c.all {
		radius, weight = min(radius, c.all[i].radius), max(weight, c.all[i].weight)
	}
	return int(max(1, min(mostParts, math.Ceil(span*math.Sqrt(weight/(4*mostSag*radius))))))
}

// pullOn returns the size of all that accelerates a body.
func (s *Stepper) pullOn(row int32) float64 {
	if !s.forced {
		return s.box.pull
	}
	return s.box.pull + s.acceleration[row].Length()
}

// slowSpeed returns the closing speed below which a hit of row a on b, a row or a wall, is slow.
func (s *Stepper) slowSpeed(a, b int32) (slow, radius, pull float64) {
	radius, pull = s.bodies.Motion[a].Radius, s.pullOn(a)
	if b >= 0 {
		radius, pull = min(radius, s.bodies.Motion[b].Radius), max(pull, s.pullOn(b))
	}
	return s.slowUnder(pull, radius), radius, pull
}

func (s *Stepper) slowUnder(pull, radius float64) float64 {
	return max(2*pull*s.span, creep*radius/s.span)
}

// entryFor returns an entry for row a and b, a row or a wall, that is in no chain yet.
func (s *Stepper) entryFor(a, b int32) contactEntry {
	entry := contactEntry{owner: s.bodies.Trait[a].Slot, other: b}
	if b >= 0 {
		entry.other = s.bodies.Trait[b].Slot
		radiusA, radiusB := s.bodies.Motion[a].Radius, s.bodies.Motion[b].Radius
		if radiusB < radiusA || radiusB == radiusA && entry.other < entry.owner {
			entry.owner, entry.other = entry.other, entry.owner
		}
	}
	return entry
}

// find returns the index of a contact, or -1.
func (c *contacts) find(wanted contactEntry) int {
	if int(wanted.owner) >= len(c.first) {
		return -1
	}
	at := c.first[wanted.owner]
	for at > 0 && c.entries[at-1].other != wanted.other {
		at = c.entries[at-1].next
	}
	return int(at) - 1
}

func (c *contacts) chain(index int, entry contactEntry) {
	c.first = resized(c.first, max(len(c.first), int(entry.owner)+1))
	entry.next, c.first[entry.owner] = c.first[entry.owner], int32(index+1)
	c.entries[index] = entry
}

// contactBears reports whether a hit is left to a contact. It only reads.
func (s *Stepper) contactBears(a, b int32, closing float64) bool {
	if len(s.contacts.all) == 0 {
		return false
	}
	slow, _, _ := s.slowSpeed(a, b)
	if closing >= slow && !s.busy(a, b) {
		return false
	}
	index := s.contacts.find(s.entryFor(a, b))
	return index >= 0 && s.contacts.entries[index].held && (closing < slow || s.contacts.entries[index].jammed)
}

func (s *Stepper) busy(a, b int32) bool {
	return s.marks[a].hits > busyTurns || b >= 0 && s.marks[b].hits > busyTurns
}

// rebounding is a hit of row a on b, a later row or a wall.
type rebounding struct {
	a, b                                int32
	now, closing, restitution, friction float64
}

// bounceOrRest answers a hit with a bounce, or hands the pair over to resting contact. It returns the impulse.
func (s *timeline) bounceOrRest(touch *meeting, a, b *Ball, hit rebounding) float64 {
	if !s.comesToRest(&hit, a.Flags|b.Flags) {
		return touch.bounce(a, b, (1+hit.restitution)*hit.closing, hit.friction)
	}
	// Against something that does not fall, add what keeps the body from sinking before the step ends.
	sinking := s.sinking(touch.normal, lightness(&a.Trait), lightness(&b.Trait))
	return touch.bounce(a, b, hit.closing+max(sinking, 0)*(s.span-hit.now)/2, hit.friction)
}

// comesToRest counts a hit towards the signs of rest, and reports whether the pair shows one.
func (s *timeline) comesToRest(hit *rebounding, flags world.Flags) bool {
	inPile := flags&world.Piled != 0
	slow, radius, pull := s.slowSpeed(hit.a, hit.b)
	if flags&(world.Supported|world.Fixed) == 0 {
		// Bodies that fall or orbit together are pressed on each other only by the difference of their pulls.
		if pull = 0; s.forced {
			pull = s.acceleration[hit.a].Sub(s.acceleration[hit.b]).Length()
		}
		slow = s.slowUnder(pull, radius)
	}
	elastic := hit.restitution == 1
	slowHit, busy := hit.closing < slow && (pull > 0 || !elastic || inPile), s.busy(hit.a, hit.b)
	if !slowHit && !busy && !inPile && hit.closing > 0 {
		return false
	}
	if s.island != nil {
		s.island.failed = true
		return false
	}
	index := s.watch(hit.a, hit.b, radius)
	c, entry := &s.contacts.all[index], &s.contacts.entries[index]
	if busy {
		if c.rattles++; hit.closing*(hit.now-c.lastHit) > rattleRoom*radius {
			c.rattles = 0
		}
		c.hits, c.lastHit = c.hits+1, hit.now
		entry.jammed = c.rattles > mostRattles || !elastic && c.hits > mostHits
	}
	if slowHit {
		c.slowHits++
		c.slowHitsNow++
	}
	resting := slowHit && (c.slowHitsNow > mostSlowHits || inPile || !elastic && c.slowHits > mostSlowHits)
	rests := entry.jammed || resting || hit.closing == 0
	// In a pile even a fast hit makes a contact, for a body that is squeezed may never hit slowly.
	entry.held = entry.held || rests || inPile
	return rests
}

// watch returns the index of a contact, which it makes if there is none.
func (s *Stepper) watch(a, b int32, radius float64) int {
	c, entry := &s.contacts, s.entryFor(a, b)
	if index := c.find(entry); index >= 0 {
		return index
	}
	traits := s.bodies.Trait
	made := contact{a: s.bodies.ID[traits[a].Slot], slotA: traits[a].Slot, slotB: b, radius: radius}
	if b >= 0 {
		made.b, made.slotB = s.bodies.ID[traits[b].Slot], traits[b].Slot
	}
	if b < 0 || (traits[a].Flags|traits[b].Flags)&world.Fixed != 0 {
		_, _, made.weight = s.slowSpeed(a, b)
	}
	c.all, c.entries = append(c.all, made), append(c.entries, entry)
	c.chain(len(c.all)-1, entry)
	return len(c.all) - 1
}

// rowsOf returns the rows of a contact, the second being the wall's number for a wall, and whether its bodies are alive.
func (s *Stepper) rowsOf(c *contact) (a, b int32, alive bool) {
	a, b = s.rowOf(c.a, &c.slotA), c.slotB
	if c.b != 0 {
		b = s.rowOf(c.b, &c.slotB)
	}
	return a, b, a >= 0 && (c.b == 0 || b >= 0)
}

// rowOf returns the row of a body, or -1 if it is gone. It keeps slot up to date.
func (s *Stepper) rowOf(id world.ID, slot *int32) int32 {
	if b := s.bodies; int(*slot) >= len(b.ID) || b.ID[*slot] != id {
		found, alive := b.Find(id)
		if !alive {
			return -1
		}
		*slot = found
	}
	return s.bodies.Row[*slot]
}
