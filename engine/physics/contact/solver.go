package contact

import (
	"rubble/engine/physics/scene"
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
	sweepsPerStage = 16
)

// warmStart is what the solver keeps in a contact from step to step.
type warmStart struct {
	load  [2]load // by stage
	force float64 // the pull times the reduced mass, when the loads were found
}

// load is the impulse that a contact carried last, from which the next solution starts.
type load struct {
	normal   float64
	friction vec3
}

func (w *warmStart) scale(by float64) {
	for stage, l := range w.load {
		w.load[stage] = load{l.normal * by, l.friction.Scale(by)}
	}
}

// Solver finds the impulses of the held contacts by projected Gauss-Seidel sweeps. It takes walls to stand still, and
// holds only scratch.
type Solver struct {
	pairs, walls constraints
	still        vec3 // a wall's velocity and spin
}

// BeforeMove forgets the contacts that have ended, and keeps the others from closing too far in the move.
func (v *Solver) BeforeMove(s *scene.Scene, set *Set) {
	scale := s.Span / set.span
	set.renew(s, func(c *contact, m *manifold) {
		m.eachBody(s, func(trait *world.Trait) { s.Journal.Keep(s.Bodies, s.Bodies.Row[trait.Slot]) })
		c.scale(scale)
		// Friction that resists a push-out would grow from step to step, until the pile bursts.
		c.load[beforeMove].friction = c.load[afterMove].friction.Scale(0.5)
		v.constrain(s, c, m, beforeMove, false)
	})
	v.solve(s, beforeMove)
}

// AfterMove stops what would still press into a contact.
func (v *Solver) AfterMove(s *scene.Scene, set *Set) {
	var m manifold
	for i, entry := range set.entries {
		switch c := &set.all[i]; {
		case !entry.held || !c.locate(s.Bodies, &m):
		case m.measure(s):
			v.constrain(s, c, &m, afterMove, entry.jammed)
		default:
			c.load[afterMove] = load{}
		}
	}
	v.solve(s, afterMove)
}

func (v *Solver) constrain(s *scene.Scene, c *contact, m *manifold, stage int, jammed bool) {
	set, a, b := &v.walls, sideOf(s.Bodies, m.row, m.ArmA), side{vel: &v.still, spin: &v.still}
	if m.partner.Kind == scene.Body {
		set, b = &v.pairs, sideOf(s.Bodies, m.partner.Index, m.ArmB)
	}
	mostClosing, given := max(m.gap, 0)/s.Span, c.load[beforeMove]
	if stage == beforeMove {
		// If the bodies have suddenly become lighter, the old loads would throw them about.
		force := m.pull / (a.inverseMass + b.inverseMass)
		if force < 0.9*c.force {
			c.scale(force / c.force)
		}
		c.force, given = force, load{}
		mostClosing = closingToTouch(m, s.Span) - sinking(s, m.Normal, a.inverseMass, b.inverseMass)*s.Span/2
	}
	// A fast approach is left to a hit. The contact keeps its load, or all that rests on it would be thrown about.
	if closing := a.vel.Sub(*b.vel).Dot(m.Normal); closing >= m.slow && !jammed {
		mostClosing = closing
	}
	// Only a steady pull makes a load come again. A passing one, given twice, would add energy.
	if m.pull == 0 {
		c.load[stage] = load{}
	}
	set.add(c, m, &a, &b, mostClosing, c.load[stage], given)
}

// closingToTouch returns the mean closing speed at which a gap is gone after span, or an overlap is a little less.
func closingToTouch(m *manifold, span float64) float64 {
	gap := m.gap
	if gap >= 0 {
		return gap / span
	}
	if m.partner.Kind == scene.Body {
		gap = min(0, gap+allowedOverlap*m.radius)
	}
	return max(pushOut*gap/span, -m.slow/2)
}

// solve finds the impulses of the constraints that were added. Walls come last in each sweep, so that they always hold.
func (v *Solver) solve(s *scene.Scene, stage int) {
	v.pairs.start()
	v.walls.start()
	for sweep := 0; sweep < sweepsPerStage && !s.Stopped(); sweep++ {
		v.pairs.sweep()
		v.walls.sweep()
	}
	v.pairs.finish(s, stage, world.Supported|world.Piled)
	v.walls.finish(s, stage, world.Supported)
}
