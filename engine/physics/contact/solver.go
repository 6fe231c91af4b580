package contact

import (
	"math"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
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

// warmStart is what the solver keeps in a contact from step to step.
type warmStart struct {
	load  [2]solver.Load // by stage
	force float64        // the pull times the reduced mass, when the loads were found
}

// calmSpeed is the mean speed below which a world is calm, in units of a contact's slow speed.
const calmSpeed = 0.1

var noLoad solver.Load

// Solver turns the held contacts into constraints, and has them solved. It holds only scratch and caches.
type Solver struct {
	impulses solver.Solver
	noteless bool // no body is marked as Supported or Piled
	calm     bool // at the start of this sub-step
	givens   givens
	// These lie beside the contacts.
	manifolds []manifold    // no more than have been measured, and are still in their places
	edges     []solver.Edge // None unless the contact is held and lasts
	spare     []contact
	lift      lift
}

// Begin starts a step's allowance of work, for the contacts and for their collapses.
func (v *Solver) Begin(set *Set) {
	v.impulses.Begin()
	v.lift.shift.impulses.Begin()
	set.cluster.impulses.Begin()
}

// BeforeMove forgets the contacts that have ended, and keeps the others from closing too far in the move.
// Both stages solve the ties of the links too.
func (v *Solver) BeforeMove(team blocks.Team, s *scene.Scene, set *Set, ties []solver.Tie) {
	scale := s.Span / set.span
	set.wakeDisturbed(team, s)
	v.renew(team, s, set)
	var allowed float64
	v.calm, v.lift.acts = false, len(v.manifolds) > 0 && s.Box.Pull > 0 && s.Responses.Lossy
	if len(v.manifolds) > 0 {
		totals, slow := sumFree(team, s), v.manifolds[0].slow
		allowed, v.calm, v.lift.energy = allowedOverlap(totals, slow), slowerThan(totals, calmSpeed*slow), energyOf(s, totals)
	}
	// Uniform gravity acts in flight. Seen from the falling bodies, all that cannot fall rises at this mean velocity.
	drift := s.Box.Gravity.Scale(-s.Span / 2)
	set.hover(team, s, drift)
	describe := func(index int32, made *solver.Constraint) {
		c, m := &set.all[index], &v.manifolds[index]
		// If the bodies have suddenly become lighter, the old loads would throw them about.
		mass := 1 / (m.inverseA + m.inverseB)
		force, by := m.pull*mass, scale
		if force < 0.9*c.force {
			by *= force / c.force
		}
		// Only a steady pull makes a load come again. A passing one, given twice, would add energy.
		if m.pull == 0 {
			by = 0
		}
		c.force = force
		c.load[afterMove].Take(&c.load[afterMove], by)
		c.load[beforeMove].Take(&c.load[afterMove], 0.5)
		m.describe(s, made, &c.load[beforeMove], &noLoad)
		made.MostClosing = m.closingToTouch(s.Span, allowed) + float64(min(m.veering*s.Span, m.slow)/2)
		if m.closing >= m.slow {
			made.MostClosing = m.closing + float64(sinking(s, m.Normal, m.inverseA, m.inverseB)*s.Span/2)
		}
		// Friction could wedge an overlap that is being pushed out, and would then grow without end.
		made.MostFriction = m.friction * (c.load[afterMove].Normal + float64(m.slow*mass))
	}
	v.noteless = v.noteless && !set.Any()
	v.impulses.Solve(team, s, solver.Problem{
		Edges: v.edges, Ties: ties, Drift: drift, Passing: true, Calm: v.calm, Describe: describe,
		Loaded: func(index int32) { v.noteLoad(s, set, index) },
	})
	v.pressWalls(s, set, beforeMove)
}

// AfterMove stops what would still press into a contact.
func (v *Solver) AfterMove(team blocks.Team, s *scene.Scene, set *Set, search *broad.Phase, ties []solver.Tie) {
	set.settle(team, s)
	set.unlink()
	v.remeasure(team, s, set)
	describe := func(index int32, made *solver.Constraint) {
		c, m := &set.all[index], &v.manifolds[index]
		m.describe(s, made, &c.load[afterMove], &c.load[beforeMove])
		// A fast approach is left to a hit. The contact keeps its load, or all that rests on it would be thrown about.
		// One that has sunk in was slow when it began, and no hit has stopped it.
		if !set.entries[index].bears(m.closing, m.slow) && m.gap >= -overlapInMotion*m.radius {
			made.MostClosing = m.closing
		} else if m.gap > 0 {
			made.MostClosing = m.gap / s.Span
		}
	}
	v.impulses.Solve(team, s, solver.Problem{Edges: v.edges, Ties: ties, Calm: v.calm, Describe: describe})
	v.pressWalls(s, set, afterMove)
	v.liftSunken(team, s, set, search, ties)
	if !v.lull(s, set) {
		v.reorder(team, set)
	}
}

// noteLoad puts a note on the bodies of a contact that carries a load.
func (v *Solver) noteLoad(s *scene.Scene, set *Set, index int32) {
	note := world.Supported
	if set.entries[index].other.Kind == scene.Body {
		note |= world.Piled
	}
	for _, row := range v.edges[index] {
		// Most have it already, and a write would take the row from the cache of another thread.
		if row != solver.Ground && s.Bodies.Trait[row].Scratch&note != note {
			s.Bodies.Trait[row].Scratch |= note
		}
	}
}

// edge returns the rows of the free bodies.
func (m *manifold) edge() solver.Edge {
	edge := solver.None
	if m.inverseA != 0 {
		edge[0] = m.row
	}
	if m.inverseB != 0 {
		edge[1] = m.partner.Index
	}
	return edge
}

// describe makes a constraint that allows no closing.
func (m *manifold) describe(s *scene.Scene, c *solver.Constraint, load, given *solver.Load) {
	c.Normal, c.ArmA, c.ArmB, c.MostClosing, c.Slow = m.Normal, m.ArmA, m.ArmB, 0, m.slow
	c.Friction, c.Rolling, c.MostFriction = m.friction, m.rolling*m.radius, math.MaxFloat64
	c.GroundVel, c.GroundSpin, c.Load, c.Given = m.groundVel, vec3{}, load, given
	if m.inverseA == 0 {
		c.GroundSpin = s.Bodies.Spin[s.Bodies.Trait[m.row].Slot]
	} else if m.inverseB == 0 && m.partner.Kind == scene.Body {
		c.GroundSpin = s.Bodies.Spin[s.Bodies.Trait[m.partner.Index].Slot]
	} else if m.partner.Wall != 0 {
		c.GroundSpin = m.wallSpin(s)
	}
}
