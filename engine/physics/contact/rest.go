package contact

import (
	"math"

	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// The signs of rest.
const (
	mostSlowHits = 16     // while near; for an elastic pair, within one step
	mostHits     = 10_000 // of an inelastic pair within one step
	// A pair collapses after mostRattles hits in a row with under rattleRoom radii to move in, and again
	// after fewer.
	mostRattles = 256
	rattleRoom  = 1e-6
	// BusyHits is how many hits a body has in a step before its fast hits are counted too.
	BusyHits = 64
	// HitsBeforeCollapse is how many hits a body has in a step before one of its contacts can collapse.
	HitsBeforeCollapse = mostRattles
	// creep is the distance per step, in radii, that counts as slow where nothing pulls.
	creep = 0.001
)

// slowSpeed returns the closing speed below which a hit is slow, with the smaller radius and the larger acceleration.
func slowSpeed(s *scene.Scene, row int32, partner scene.Partner) (slow, radius, pull float64) {
	other := row
	if partner.Kind == scene.Body {
		other = partner.Index
	}
	radius, pull = min(s.Bodies.Motion[row].Radius, s.Bodies.Motion[other].Radius), s.Box.Pull
	if len(s.Acceleration) > 0 {
		pull += max(s.Acceleration[row].Length(), s.Acceleration[other].Length())
	}
	if (s.Bodies.Trait[row].Scratch|s.Bodies.Trait[other].Scratch)&world.Linked != 0 {
		pull += max(s.LinkPull(row).Length(), s.LinkPull(other).Length())
	}
	if partner.Wall != 0 {
		pull += s.WallOf(partner).Whirl(&s.Box, s.Moment(0), s.Bodies.Motion[row].Pos)
	}
	return slowUnder(pull, radius, s.Span), radius, pull
}

func slowUnder(pull, radius, span float64) float64 { return max(2*pull*span, creep*radius/span) }

// sinking returns how gravity speeds up the closing of a pair, which it does only if one of them cannot fall.
func sinking(s *scene.Scene, normal vec3, inverseA, inverseB float64) float64 {
	switch {
	case inverseB == 0:
		return s.Box.Gravity.Dot(normal)
	case inverseA == 0:
		return -s.Box.Gravity.Dot(normal)
	}
	return 0
}

// Hit is a collision that has yet to be answered. Of two bodies, Row is the older.
type Hit struct {
	response.Collision
	Row     int32
	Partner scene.Partner
	Now     float64
	Busy    bool // one of the bodies has had over BusyHits in this step
	// Blanks is set if other threads answer hits too. Those must be of other bodies, and these two must be awake and have
	// had fewer than HitsBeforeCollapse.
	Blanks *Blanks

	Collapses bool // set by Answer: Collapse must follow, once the hit has been written to the bodies

	Crushes bool // set by Answer instead: a wall has left the body no room, so it must stand still until the step ends

	slow, inPile bool
	swept        bool // the partner is a wall that sweeps
	radius       float64
}

// MayRest reports whether the hit counts towards a sign of rest. If not, it is a plain bounce that no contact notes.
func (h *Hit) MayRest(s *scene.Scene) bool {
	slow, radius, pull := slowSpeed(s, h.Row, h.Partner)
	scratch := h.A.Scratch | h.B.Scratch
	if scratch&world.Supported == 0 && (h.A.Flags|h.B.Flags)&world.Fixed == 0 {
		// Bodies that fall or orbit together are pressed on each other only by the difference of their pulls.
		pull = 0
		if len(s.Acceleration) > 0 {
			pull = s.Acceleration[h.Row].Sub(s.Acceleration[h.Partner.Index]).Length()
		}
		if scratch&world.Linked != 0 {
			pull += s.LinkPull(h.Row).Sub(s.LinkPull(h.Partner.Index)).Length()
		}
		slow = slowUnder(pull, radius, s.Span)
	}
	h.inPile, h.radius = scratch&world.Piled != 0 || h.landsOnSupported(s), radius
	h.slow = h.Closing < slow && (pull > 0 || h.Restitution != 1 || h.inPile)
	return h.slow || h.Busy || h.inPile || h.Closing == 0 || scratch&world.Asleep != 0
}

// landsOnSupported reports whether one body comes down on another that rests on a wall. Without a contact between them
// the two could trade one hit a step for ever, and the upper would sink through the lower.
func (h *Hit) landsOnSupported(s *scene.Scene) bool {
	if h.Partner.Kind != scene.Body || (h.A.Scratch|h.B.Scratch)&world.Supported == 0 {
		return false
	}
	presses := func(ball *response.Ball, row int32, way float64) bool {
		const leastSlope = 0.1
		pull := s.Box.Gravity
		if len(s.Acceleration) > 0 {
			pull = pull.Add(s.Acceleration[row])
		}
		return ball.Scratch&world.Supported != 0 && way*pull.Dot(h.Normal) > leastSlope*pull.Length()
	}
	return presses(&h.A, h.Row, -1) || presses(&h.B, h.Partner.Index, 1)
}

// Answer bounces a hit, or stops it and leaves the pair to the solver.
func (c *Set) Answer(s *scene.Scene, h *Hit) {
	h.Collapses, h.Crushes, h.swept = false, false, h.Partner.Wall != 0 && s.WallOf(h.Partner).Sweeps()
	for _, ball := range [2]*response.Ball{&h.A, &h.B} {
		if ball.Scratch&world.Asleep != 0 {
			c.wake(s, c.beds.islands[ball.Slot])
		}
	}
	if !h.MayRest(s) || !c.comesToRest(s, c.watch(s, h), h) {
		h.Bounce()
		return
	}
	// Against something that does not fall, add what keeps the body from sinking before the step ends.
	rate := sinking(s, h.Normal, response.InverseMass(&h.A.Trait), response.InverseMass(&h.B.Trait))
	h.Stop(float64(max(rate, 0) * (s.Span - h.Now) / 2))
}

// comesToRest counts a hit towards the signs of rest, and reports whether the contact shows one.
func (c *Set) comesToRest(s *scene.Scene, index int, h *Hit) bool {
	each, entry, elastic := &c.all[index], &c.entries[index], h.Restitution == 1
	entry.steady = false
	if h.Busy {
		each.rattles++
		speed, room := h.Closing, rattleRoom
		if h.swept {
			speed, room = h.A.Vel.Sub(h.B.Vel).Length(), crushRoom // a body that races along the wall has room
		}
		if speed*(h.Now-each.lastHit) > room*h.radius {
			each.rattles = 0
		}
		each.hits, each.lastHit = each.hits+1, h.Now
		if h.Blanks == nil {
			c.join(index, h)
		}
		h.Collapses = each.rattles > mostRattles>>min(each.collapses, 4) || !elastic && each.hits > mostHits
		if h.Collapses {
			each.collapses++
		}
		entry.doublings = uint8(min(each.collapses/collapsesToDouble, math.MaxUint8))
		if c.crushes(s, each, h) {
			h.Collapses, h.Crushes = false, true
			return true
		}
	}
	if h.slow {
		each.slowHits++
		each.slowHitsNow++
	}
	settled := h.inPile || h.Partner.Wall != 0 && h.A.Scratch&world.Supported != 0
	resting := h.slow && (each.slowHitsNow > mostSlowHits || settled || !elastic && each.slowHits > mostSlowHits)
	rests := h.Collapses || resting || h.Closing == 0
	// In a pile even a fast hit makes a contact, for a body that is squeezed may never hit slowly.
	if !each.held && (rests || h.inPile) {
		each.held, each.still = true, stillAlready(h)
	}
	entry.held = each.held
	return rests
}
