package physics

import (
	"math"

	"rubble/engine/world"
)

// A step must end whatever the speeds. Once it has had more events than its allowance, a body with over mostTurns
// of its own waits out the step where it is, and goes on in the next with the velocity that it had.
const (
	eventAllowance = 2_000_000
	eventsPerBody  = 200
	mostTurns      = 1000
)

type parking struct {
	row int32
	vel vec3
}

// timeline handles events in time order: those of the whole step, or those of one island.
type timeline struct {
	*Stepper
	queue   queue
	outcome *Outcome
	island  *archipelago // nil in the main timeline
	turned  []int32      // the rows whose turns are not 0
	handled int
	parting pair // two bodies that have just bounced, and cannot meet again on their present courses

	pairs  []pair
	passed [filterBatch + lanes]int32
	found  []int32
}

// mark is what the timelines note of a row.
type mark struct {
	turns uint32 // how often its course or bound has changed in this step
	// If era is the present one, the row's step has been finished as part of this island.
	era    uint32
	island int32
	region int16
	hits   uint16 // the turns that were not for a new bound, and so do not depend on the search; it stops at its most
}

// run handles events until none is left, or the island fails.
func (s *timeline) run() {
	for s.handled = 0; !s.queue.empty() && (s.island == nil || s.island.goesOn()); s.handled++ {
		switch e := s.queue.pop(); {
		case e.turnA != s.marks[e.a].turns:
		case e.b < 0 || e.turnB == s.marks[e.b].turns:
			s.handle(&e)
		case e.only:
			s.predict(e.a, e.time)
		}
	}
	for _, row := range s.turned {
		s.marks[row].turns, s.marks[row].hits = 0, 0
	}
	s.turned = s.turned[:0]
}

func (s *timeline) handle(e *event) {
	switch {
	case s.island != nil && !s.island.admits(e):
		return
	case e.b >= 0:
		s.hitBody(e.a, e.b, e.time)
		return
	case e.b == leavesBound:
		s.rebound(e.a, e.time)
		s.voidEvents(e.a)
		s.goOn(e.a, e.time)
		return
	case e.b == liesOutside:
		m := &s.bodies.Motion[e.a]
		m.Pos = s.box.confine(m.Pos, m.Radius)
	default:
		s.hitWall(e.a, e.b, e.time)
	}
	s.turn(e.a)
	s.goOn(e.a, e.time)
}

// goOn queues what comes next for a body that has turned.
func (s *timeline) goOn(row int32, now float64) {
	flags := &s.bodies.Trait[row].Flags
	if *flags&world.Fixed == 0 && s.marks[row].turns > mostTurns && s.spent+s.handled > eventAllowance+eventsPerBody*len(s.marks) {
		pos, vel := s.at(row, now)
		m := &s.bodies.Motion[row]
		m.Pos, m.Vel, m.Clock = pos, vec3{}, now
		*flags |= world.Fixed | world.Parked
		s.parked = append(s.parked, parking{row, vel})
	}
	s.showTrack(row)
	s.predict(row, now)
}

func (s *Stepper) unpark() {
	for _, p := range s.parked {
		// On top of the kick that it has had.
		s.bodies.Motion[p.row].Vel = s.bodies.Motion[p.row].Vel.Add(p.vel)
		s.bodies.Trait[p.row].Flags &^= world.Fixed | world.Parked
	}
	s.parked = s.parked[:0]
}

// turn notes that a body's course has changed.
func (s *timeline) turn(row int32) {
	if s.marks[row].hits < math.MaxUint16 {
		s.marks[row].hits++
	}
	s.voidEvents(row)
}

func (s *timeline) voidEvents(row int32) {
	if s.marks[row].turns++; s.marks[row].turns == 1 {
		s.turned = append(s.turned, row)
	}
}

// predict queues the next event of a body. Of a fixed one it queues them all, as a hit does not have it predicted anew.
func (s *timeline) predict(row int32, now float64) {
	next, fixed := s.ownEvent(row, now), s.bodies.Trait[row].Flags&world.Fixed != 0
	for _, other := range s.near(row) {
		if s.finished(other) && !s.reopen(other) {
			return
		}
		if s.parting == (pair{row, other}) || s.parting == (pair{other, row}) {
			continue
		}
		if time := s.impact(row, other, now); time <= min(next.time, s.span) {
			if hit := s.pairEvent(row, other, time); fixed {
				s.queue.push(hit)
			} else if hit.before(&next) {
				next = hit
			}
		}
	}
	if next.time <= s.span {
		next.only = true
		s.queue.push(next)
	}
}

// near returns the neighbours whose tracks meet a body's. The list is valid until the next call.
func (s *timeline) near(row int32) []int32 {
	s.found = s.found[:0]
	switch {
	case !s.plan.Swept || s.bodies.Trait[row].Flags&world.Untested != 0:
	case s.allPairs():
		for other := range int32(len(s.tracks)) {
			if s.lens.meet(&s.tracks[row], &s.tracks[other]) && other != row {
				s.found = append(s.found, other)
			}
		}
	default:
		s.nearListed(row)
	}
	return s.found
}

func (s *timeline) nearListed(row int32) {
	pairs := s.lists.appendNeighbors(s.pairs[:0], row)
	if s.island != nil && !s.island.mayRead(pairs) {
		return
	}
	for len(pairs)%lanes != 0 {
		pairs = append(pairs, pair{row, row})
	}
	s.pairs = pairs
	for len(pairs) > 0 {
		some := pairs[:min(len(pairs), filterBatch)]
		for _, index := range s.passed[:s.lens.filter(s.tracks, some, &s.passed)] {
			if other := some[index].b; other != row {
				s.found = append(s.found, other)
			}
		}
		pairs = pairs[len(some):]
	}
}
