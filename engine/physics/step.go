package physics

import (
	"math"

	"rubble/engine/world"
)

// Plan is all that a step or a pass needs to know besides the bodies. It does not change while one runs.
type Plan struct {
	Space      world.Space
	Collisions world.Collisions
	Responses  *ResponseTable
	Viewpoint  world.Viewpoint
	Forces     []Force
	Time       float64 // at the start
	Span       float64 // how far to go
	// Swept says that the step looks for hits between bodies. Walls hold either way.
	Swept                  bool
	KeepHits, KeepWallHits bool
	Sum                    bool // the totals will be wanted
}

// Outcome is what happened in a step or a pass.
type Outcome struct {
	Hits                 []world.Hit // in time order, if the plan keeps them
	Absorbed             []world.Body
	Collisions, WallHits uint64
	Virial               float64
	Totals               *Totals // after the step, if they came cheap
	Err                  error   // the first failure of a restitution curve
}

// Stepper steps one set of bodies. Between steps they may be changed freely.
//
// A step is Begin, ApplyForces for each kind, Prepare, Resolve and Move. The calls may come from different threads,
// one after another.
type Stepper struct {
	Outcome Outcome

	bodies *world.Bodies
	plan   Plan
	box    box

	// A step is cut into equal parts where resting contact needs it.
	span        float64 // of one part
	part, parts int
	spent       int // events of the parts before

	lists    lists
	leash    leash
	lens     lens
	tracks   []track // by row
	marks    []mark  // by row
	scanned  []scanBlock
	masked   bool    // some living body is Untested
	first    []event // what the scan found
	main     timeline
	islands  islands
	parked   []parking
	contacts contacts
	partners map[world.ID]world.ID

	forced            bool
	acceleration      []vec3 // by row, if forced
	spareAcceleration []vec3
	sums              []Totals // by block
	tree              tree
}

// NewStepper returns a stepper for the bodies.
func NewStepper(bodies *world.Bodies) *Stepper {
	s := &Stepper{bodies: bodies}
	s.lists.box, s.lists.bodies = &s.box, bodies
	s.main.Stepper, s.main.outcome = s, &s.Outcome
	return s
}

// Begin starts a step, or a pass that only changes velocities.
func (s *Stepper) Begin(plan *Plan) {
	box := newBox(plan.Space)
	if box.wraps != s.box.wraps || box.wraps && box.size != s.box.size || plan.Collisions.Search != s.plan.Collisions.Search {
		s.leash.valid = false
	}
	if b := s.bodies; len(b.Motion) > b.Len()+b.Len()/4+64 || len(b.Motion) > b.Len() && plan.Collisions.Search == world.AllPairs {
		b.DropRemovedRows()
		s.leash.valid = false
	}
	if plan.Responses.rough {
		s.bodies.MarkSpun()
	}
	s.plan, s.box, s.forced = *plan, box, false
	s.Outcome = Outcome{Hits: s.Outcome.Hits[:0], Absorbed: s.Outcome.Absorbed[:0]}
}

// Prepare runs the phases up to the first hits.
func (s *Stepper) Prepare(team Team) {
	s.parts, s.part, s.spent = s.contacts.partsFor(s.plan.Span), 0, 0
	s.span = s.plan.Span / float64(s.parts)
	if s.plan.Swept {
		s.markUntested(team)
	}
	s.preparePart(team)
}

func (s *Stepper) preparePart(team Team) {
	if s.forced {
		overRows(team, len(s.bodies.Motion), s.kickRows)
	}
	s.holdContacts()
	s.scan(team)
}

// Resolve handles the step's hits in time order.
func (s *Stepper) Resolve(team Team) {
	s.handleEvents(team)
	for s.part+1 < s.parts {
		s.Move(team)
		s.part, s.spent = s.part+1, s.spent+s.main.handled
		s.preparePart(team)
		s.handleEvents(team)
	}
}

// Move brings every body to the end of the step.
func (s *Stepper) Move(team Team) {
	// Summing costs little while the rows are in the cache, if nothing changes them afterwards.
	rows := len(s.bodies.Motion)
	sums := s.plan.Sum && s.part+1 == s.parts && len(s.parked)+len(s.contacts.all) == 0
	s.sums = resized(s.sums, blocksOf(rows, blockRows))
	overRows(team, rows, func(block int, from, to int32) {
		if s.moveRows(from, to); s.forced {
			s.kickRows(block, from, to)
		}
		if sums {
			s.sums[block] = sumRows(s.bodies, from, to)
		}
	})
	if sums {
		s.Outcome.Totals = addUp(s.sums)
	}
	s.unpark()
	s.stopContacts()
}

func (s *Stepper) moveRows(from, to int32) {
	motions, span := s.bodies.Motion[from:to], s.span
	if s.box.pull == 0 {
		for i := range motions {
			m := &motions[i]
			m.Pos, m.Clock = m.Pos.AddScaled(m.Vel, span-m.Clock), 0
		}
	} else {
		for i := range motions {
			m := &motions[i]
			m.Pos, m.Vel = s.at(from+int32(i), span)
			m.Clock = 0
		}
	}
	if s.box.wraps {
		s.wrapRows(from, to)
	}
}

func (s *Stepper) wrapRows(from, to int32) {
	for row := from; row < to; row++ {
		m, trait := &s.bodies.Motion[row], &s.bodies.Trait[row]
		if s.box.holds(m.Pos, 0) || trait.Flags&world.Removed != 0 {
			continue
		}
		var laps [3]int32
		m.Pos, laps = s.box.wrap(m.Pos)
		for axis, count := range laps {
			s.bodies.Laps[trait.Slot][axis] += count
		}
	}
}

// falls reports whether uniform gravity moves a body.
func (s *Stepper) falls(row int32) bool {
	return s.box.pull != 0 && s.bodies.Trait[row].Flags&world.Fixed == 0
}

// at returns where a body is at a time within the step, and its velocity then.
func (s *Stepper) at(row int32, time float64) (pos, vel vec3) {
	m := &s.bodies.Motion[row]
	if s.falls(row) {
		return fly(m.Pos, m.Vel, s.box.gravity, time-m.Clock)
	}
	return m.Pos.AddScaled(m.Vel, time-m.Clock), m.Vel
}

// markUntested flags the bodies that visible_only and range leave out.
func (s *Stepper) markUntested(team Team) {
	settings, view := s.plan.Collisions, s.plan.Viewpoint
	masks := settings.VisibleOnly || settings.Range > 0
	if !masks && !s.masked {
		return
	}
	s.masked = masks
	overRows(team, len(s.bodies.Motion), func(_ int, from, to int32) {
		for row := from; row < to; row++ {
			flags, d := &s.bodies.Trait[row].Flags, s.bodies.Motion[row].Pos.Sub(view.Position)
			behind := settings.VisibleOnly && d.Dot(view.Direction) <= 0
			beyond := settings.Range > 0 && max(math.Abs(d.X), math.Abs(d.Y), math.Abs(d.Z)) > settings.Range
			if *flags &^= world.Untested; behind || beyond || *flags&world.Removed != 0 {
				*flags |= world.Untested
			}
		}
	})
}

func (s *Stepper) countTested() int {
	if !s.masked {
		return s.bodies.Len()
	}
	tested := 0
	for _, trait := range s.bodies.Trait {
		if trait.Flags&world.Untested == 0 {
			tested++
		}
	}
	return tested
}

func (s *Stepper) allPairs() bool { return s.plan.Collisions.Search == world.AllPairs }
