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

// contactKey names a body and another, or a wall.
type contactKey struct {
	a, b world.ID
	wall int32
}

// contact is a pair that is watched for the signs of rest, or is held.
type contact struct {
	contactKey
	slotA, slotB int32
	held, jammed bool
	radius       float64 // the smaller
	weight       float64 // the acceleration that presses on a wall or a fixed body

	slowHits                   int
	slowHitsNow, hits, rattles int // within this step
	lastHit                    float64

	load [2]load // before the move and after it
}

// load is the impulse that a contact carried last, from which the next solution starts.
type load struct {
	push float64
	grip vec3
}

type contacts struct {
	all   []*contact // in order of creation
	byKey map[contactKey]*contact
	span  float64 // that the loads were found for
	solver
}

// partsFor returns into how many parts a step must be cut so that small bodies rest as well as large ones.
func (c *contacts) partsFor(span float64) int {
	radius, weight := never, 0.0
	for _, contact := range c.all {
		radius, weight = min(radius, contact.radius), max(weight, contact.weight)
	}
	return int(max(1, min(mostParts, math.Ceil(span*math.Sqrt(weight/(4*mostSag*radius))))))
}

// pullOn returns the size of all that accelerates a body.
func (s *Stepper) pullOn(row int32) float64 {
	if !s.forced {
		return s.box.pull
	}
	return s.box.pull + s.acceleration[s.bodies.Trait[row].Slot].Length()
}

// slowSpeed returns the closing speed below which a hit of row a on b, a row or a wall, is slow.
func (s *Stepper) slowSpeed(a, b int32) (slow, radius, pull float64) {
	radius, pull = s.bodies.Motion[a].Radius, s.pullOn(a)
	if b >= 0 {
		radius, pull = min(radius, s.bodies.Motion[b].Radius), max(pull, s.pullOn(b))
	}
	return max(2*pull*s.span, creep*radius/s.span), radius, pull
}

func (s *Stepper) keyOf(a, b int32) contactKey {
	id := s.bodies.ID[s.bodies.Trait[a].Slot]
	if b < 0 {
		return contactKey{a: id, wall: b}
	}
	other := s.bodies.ID[s.bodies.Trait[b].Slot]
	return contactKey{a: min(id, other), b: max(id, other)}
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
	c := s.contacts.byKey[s.keyOf(a, b)]
	return c != nil && c.held && (closing < slow || c.jammed)
}

func (s *Stepper) busy(a, b int32) bool {
	return s.turns[a] > busyTurns || b >= 0 && s.turns[b] > busyTurns
}

// rebounding is a hit of row a on b, a later row or a wall.
type rebounding struct {
	a, b                                int32
	now, closing, restitution, friction float64
}

// bounceOrRest answers a hit with a bounce, or hands the pair over to resting contact. It returns the impulse.
func (s *Stepper) bounceOrRest(touch *meeting, a, b *Ball, hit rebounding) float64 {
	c := s.comesToRest(&hit, (a.Flags|b.Flags)&world.Supported != 0)
	if c == nil {
		return touch.bounce(a, b, (1+hit.restitution)*hit.closing, hit.friction)
	}
	// Against something that does not fall, add what keeps the body from sinking before the step ends.
	sinking := 0.0
	if (a.Flags^b.Flags)&world.Fixed != 0 {
		if sinking = s.box.gravity.Dot(touch.normal); a.Flags&world.Fixed != 0 {
			sinking = -sinking
		}
	}
	impulse := touch.bounce(a, b, hit.closing+max(sinking, 0)*(s.span-hit.now)/2, hit.friction)
	c.held = true
	return impulse
}

// comesToRest counts a hit towards the signs of rest, and returns the pair's contact if it shows one.
func (s *Stepper) comesToRest(hit *rebounding, supported bool) *contact {
	slow, radius, pull := s.slowSpeed(hit.a, hit.b)
	elastic := hit.restitution == 1
	slowHit, busy := hit.closing < slow && (pull > 0 || !elastic), s.busy(hit.a, hit.b)
	inPile := supported && !elastic
	if !slowHit && !busy && !inPile && hit.closing > 0 {
		return nil
	}
	// In a pile even a fast hit makes a contact, for a body that is squeezed may never hit slowly.
	c := s.watch(hit.a, hit.b, radius)
	c.held = c.held || inPile
	if busy {
		if c.rattles++; hit.closing*(hit.now-c.lastHit) > rattleRoom*radius {
			c.rattles = 0
		}
		c.hits, c.lastHit = c.hits+1, hit.now
		c.jammed = c.rattles > mostRattles || !elastic && c.hits > mostHits
	}
	if slowHit {
		c.slowHits++
		c.slowHitsNow++
	}
	resting := slowHit && (c.slowHitsNow > mostSlowHits || inPile || !elastic && c.slowHits > mostSlowHits)
	if c.jammed || resting || hit.closing == 0 {
		return c
	}
	return nil
}

func (s *Stepper) watch(a, b int32, radius float64) *contact {
	key := s.keyOf(a, b)
	c := s.contacts.byKey[key]
	if c == nil {
		if s.contacts.byKey == nil {
			s.contacts.byKey = map[contactKey]*contact{}
		}
		c = &contact{contactKey: key, radius: radius}
		s.contacts.byKey[key], s.contacts.all = c, append(s.contacts.all, c)
		if traits := s.bodies.Trait; b < 0 || (traits[a].Flags|traits[b].Flags)&world.Fixed != 0 {
			_, _, c.weight = s.slowSpeed(a, b)
		}
	}
	return c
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
