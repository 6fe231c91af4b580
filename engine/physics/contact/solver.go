package contact

import (
	"math"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/solver"
	"rubble/engine/world"
)

// Contacts are solved twice a step, as in the RATTLE method. Before the move, impulses let each gap just close by the
// step's end. After it, the step's whole impulse is found anew, such that nothing presses in. So a resting body has no
// velocity, and pushing an overlap out leaves none behind, which in a tall pile would feed an oscillation.
const (
	beforeMove = iota
	afterMove
)

const (
	allowedOverlap = 0.005 // in radii
	pushOut        = 0.2   // the share of a deeper overlap that a step removes
)

// warmStart is what the solver keeps in a contact from step to step.
type warmStart struct {
	load  [2]solver.Load // by stage
	force float64        // the pull times the reduced mass, when the loads were found
}

var noLoad solver.Load

// Solver turns the held contacts into constraints, and has them solved. It takes walls to stand still, and holds only
// scratch.
type Solver struct {
	impulses    solver.Solver
	manifolds   []manifold // beside the contacts
	held        []int32    // the contact of each constraint
	constraints []solver.Constraint
}

// BeforeMove forgets the contacts that have ended, and keeps the others from closing too far in the move.
func (v *Solver) BeforeMove(team blocks.Team, s *scene.Scene, set *Set) {
	scale := s.Span / set.span
	set.wakeDisturbed(s)
	v.measure(team, s, set)
	v.manifolds = set.renew(s, v.manifolds)
	// Uniform gravity acts in flight. Seen from the falling bodies, all that cannot fall rises at this mean velocity.
	drift := s.Box.Gravity.Scale(-s.Span / 2)
	set.hover(s, drift)
	v.solve(team, s, set, drift, func(c *contact, m *manifold, _ bool) solver.Constraint {
		// If the bodies have suddenly become lighter, the old loads would throw them about.
		force, by := m.pull/(m.inverseA+m.inverseB), scale
		if force < 0.9*c.force {
			by *= force / c.force
		}
		// Only a steady pull makes a load come again. A passing one, given twice, would add energy.
		if m.pull == 0 {
			by = 0
		}
		c.force, c.load[afterMove] = force, c.load[afterMove].Scale(by)
		c.load[beforeMove] = c.load[afterMove].Scale(0.5)
		mostClosing := m.closingToTouch(s.Span)
		if m.closing >= m.slow {
			mostClosing = m.closing + sinking(s, m.Normal, m.inverseA, m.inverseB)*s.Span/2
		}
		// Friction could wedge an overlap that is being pushed out, and would then grow without end.
		made := m.constraint(mostClosing, &c.load[beforeMove], &noLoad)
		made.MostFriction = m.friction * (c.load[afterMove].Normal + m.slow/(m.inverseA+m.inverseB))
		return made
	})
}

// AfterMove stops what would still press into a contact.
func (v *Solver) AfterMove(team blocks.Team, s *scene.Scene, set *Set) {
	set.settle(s)
	v.measure(team, s, set)
	for i := range v.manifolds {
		if !v.manifolds[i].lasts {
			set.all[i].load[afterMove] = noLoad
		}
	}
	v.solve(team, s, set, vec3{}, func(c *contact, m *manifold, jammed bool) solver.Constraint {
		// A fast approach is left to a hit. The contact keeps its load, or all that rests on it would be thrown about.
		mostClosing := max(m.gap, 0) / s.Span
		if m.closing >= m.slow && !jammed {
			mostClosing = m.closing
		}
		return m.constraint(mostClosing, &c.load[afterMove], &c.load[beforeMove])
	})
	v.lull(s, set)
}

func (v *Solver) measure(team blocks.Team, s *scene.Scene, set *Set) {
	v.manifolds = blocks.Resized(v.manifolds, len(set.all))
	blocks.Over(team, len(set.all), func(_ int, from, to int32) {
		for i := from; i < to; i++ {
			m := &v.manifolds[i]
			m.lasts = set.all[i].locate(s.Bodies, m) && m.measure(s)
		}
	})
}

// solve solves the held contacts that last, and puts a note on the bodies that carry a load.
func (v *Solver) solve(team blocks.Team, s *scene.Scene, set *Set, drift vec3, constrain func(c *contact, m *manifold, jammed bool) solver.Constraint) {
	v.held = v.held[:0]
	for i := range set.entries {
		if set.entries[i].held && v.manifolds[i].lasts {
			v.held = append(v.held, int32(i))
		}
	}
	v.constraints = blocks.Resized(v.constraints, len(v.held))
	blocks.Over(team, len(v.held), func(_ int, from, to int32) {
		for i := from; i < to; i++ {
			index := v.held[i]
			v.constraints[i] = constrain(&set.all[index], &v.manifolds[index], set.entries[index].jammed)
		}
	})
	v.impulses.Solve(team, s, v.constraints, drift)
	for i, index := range v.held {
		if v.constraints[i].Load.Normal > 0 {
			v.manifolds[index].note(s)
		}
	}
}

// note marks the free bodies of a contact that carries a load.
func (m *manifold) note(s *scene.Scene) {
	note := world.Supported
	if m.partner.Kind == scene.Body {
		note |= world.Piled
	}
	m.eachFreeRow(s, func(row int32) { s.Bodies.Trait[row].Scratch |= note })
}

func (m *manifold) constraint(mostClosing float64, load, given *solver.Load) solver.Constraint {
	c := solver.Constraint{
		A: m.row, B: solver.Wall, Meeting: m.Meeting, MostClosing: mostClosing,
		Friction: m.friction, Rolling: m.rolling * m.radius, MostFriction: math.MaxFloat64, Slow: m.slow, Load: load, Given: given,
	}
	if m.partner.Kind == scene.Body {
		c.B = m.partner.Index
	}
	return c
}

// closingToTouch returns the mean closing speed at which a gap is gone after span, or an overlap is a little less.
func (m *manifold) closingToTouch(span float64) float64 {
	gap := m.gap
	if gap >= 0 {
		return gap / span
	}
	if m.partner.Kind == scene.Body {
		gap = min(0, gap+allowedOverlap*m.radius)
	}
	return max(pushOut*gap/span, -m.slow/2)
}
