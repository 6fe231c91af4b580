package link

import (
	"math"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/solver"
	"rubble/engine/world"
)

// overstretch is the share of its length by which a rod or a rope must be off for the outcome to tell of it.
const overstretch = 0.05

// Stepper takes a set of links through a step, and holds only scratch. A step is Begin; for each sub-step BeforeMove,
// Moving, AfterMove and Moved, with the solver after the first and the third; and End.
type Stepper struct {
	graph
	gauges  []gauge      // beside the links
	ties    []solver.Tie // likewise
	cluster cluster
	yanked  bool // some link has been made too long since the last step, as by a winch
}

// gauge is how a link lies now, and what it has done so far in the step.
type gauge struct {
	distance, before float64 // now, and before the move
	// crowding is the sum of its bodies' inverse masses, each times that body's links. No vibration of the links has
	// a lighter mass than one over this.
	crowding float64
	shared   float64 // the part of that which is due to other links
	impulse  float64
}

// Begin starts a step, and returns into how many sub-steps the links want it cut.
func (v *Stepper) Begin(s *scene.Scene, set *Set) int {
	v.build(s, set)
	v.gauges, v.ties = blocks.Resized(v.gauges, len(v.links)), blocks.Resized(v.ties, len(v.links))
	clear(v.gauges)
	v.yanked = false
	for i := range v.links {
		const rounding = 1e-9
		if l := &v.links[i]; v.measure(s, int32(i)) {
			v.notePull(s, &v.ties[i], l.force)
			v.yanked = v.yanked || !l.yields(&v.gauges[i], s.Span) && v.gauges[i].distance-l.Length-l.excess > rounding*l.Length
		}
	}
	return v.subSteps(s, set)
}

// notePull adds a link's force to the accelerations of its bodies, by which contacts judge what presses on them.
func (v *Stepper) notePull(s *scene.Scene, tie *solver.Tie, force float64) {
	for _, row := range tie.Edge {
		if row != solver.Ground {
			trait := &s.Bodies.Trait[row]
			n := &v.nodes[trait.Slot]
			n.pull = n.pull.AddScaled(tie.Normal, force/trait.Mass)
		}
		force = -force
	}
}

// Len returns the number of links in this step.
func (v *Stepper) Len() int { return len(v.links) }

// BeforeMove returns the ties that give each link its length after the move.
func (v *Stepper) BeforeMove(team blocks.Team, s *scene.Scene) []solver.Tie {
	if s.Journal.Wanting() {
		v.eachBody(s, func(trait *world.Trait) { s.Journal.Keep(s.Bodies, s.Bodies.Row[trait.Slot]) })
	}
	return v.describe(team, s, func(l *link, tie *solver.Tie, g *gauge, span float64) { l.beforeMove(tie, g, span, v.yanked) })
}

// Moving marks the bodies that hang or lie on the ground through their links, so that others can come to rest on them.
func (v *Stepper) Moving(s *scene.Scene) {
	for i := range v.ties {
		tie := &v.ties[i]
		for _, row := range tie.Edge {
			if row != solver.Ground && tie.Grounded && tie.Pull != 0 {
				s.Bodies.Trait[row].Scratch |= world.Supported
			}
		}
	}
}

// AfterMove returns the ties that keep each link from getting longer.
func (v *Stepper) AfterMove(team blocks.Team, s *scene.Scene) []solver.Tie {
	return v.describe(team, s, (*link).afterMove)
}

func (v *Stepper) describe(team blocks.Team, s *scene.Scene, stage func(*link, *solver.Tie, *gauge, float64)) []solver.Tie {
	if len(v.links) == 0 {
		return nil
	}
	blocks.Over(team, len(v.links), func(_ int, from, to int32) {
		for i := from; i < to; i++ {
			if v.measure(s, i) {
				stage(&v.links[i], &v.ties[i], &v.gauges[i], s.Span)
			}
		}
	})
	return v.ties
}

// measure fills in what both stages need of a tie and a gauge. It reports whether the link has a body to move.
func (v *Stepper) measure(s *scene.Scene, index int32) bool {
	// creep is the distance per step, in lengths, that counts as slow where nothing pulls.
	const creep = 0.001
	l, tie, g := &v.links[index], &v.ties[index], &v.gauges[index]
	tie.Edge, tie.Grounded, g.crowding, g.shared = solver.None, false, 0, 0
	if !v.holds(s, index) {
		return false
	}
	l.offset = l.measure(s.Bodies, &s.Box, v.ends[index])
	g.distance, tie.Normal = l.offset.Length(), vec3{X: 1}
	if g.distance > 0 {
		tie.Normal = l.offset.Scale(1 / g.distance)
	}
	size := max(g.distance, l.Length)
	for side, slot := range v.ends[index] {
		if slot == point {
			continue
		}
		if row := s.Bodies.Row[slot]; !s.Fixed(row) {
			tie.Edge[side], size = row, max(size, s.Bodies.Motion[row].Radius)
			degree, mass := float64(v.nodes[slot].degree), s.Bodies.Trait[row].Mass
			g.crowding, g.shared = g.crowding+degree/mass, g.shared+(degree-1)/mass
		}
	}
	tie.Slow = max(2*s.Box.Pull*s.WholeSpan(), creep*size/s.WholeSpan())
	return tie.Edge != solver.None
}

// Absorbed is as in scene.Links.
func (v *Stepper) Absorbed(s *scene.Scene) (energy float64) {
	for i := range v.ties {
		if tie, g := &v.ties[i], &v.gauges[i]; tie.Edge != solver.None {
			energy += tie.Pull * (g.distance - g.before) / s.Span
		}
	}
	return energy
}

// Moved takes in the solution after the move, and breaks the links that it overloads.
func (v *Stepper) Moved(s *scene.Scene, outcome *scene.Outcome) {
	for i := range v.links {
		l, tie, g := &v.links[i], &v.ties[i], &v.gauges[i]
		if l.ended {
			continue
		}
		l.force, l.Tension = 0, 0
		if tie.Edge != solver.None {
			pull := tie.Pull
			if l.jammed(g, s.Span) {
				pull = max(pull, 2*tie.Given)
			}
			l.force, l.Tension, g.impulse = tie.Pull/s.Span, pull/s.Span, g.impulse+pull
		} else if l.Kind == world.Spring && v.holds(s, int32(i)) { // between fixed ends
			l.Tension = l.Stiffness * (g.distance - l.Length)
		}
		if l.Breaks > 0 && l.Tension > l.Breaks {
			l.ended, outcome.Broken = true, append(outcome.Broken, l.Link)
		} else if l.Kind == world.Spring && tie.Edge != solver.None && !l.jammed(g, s.Span) {
			l.Tension = 2 * (tie.Pull - tie.Given) / s.Span
		}
	}
}

// End ends a step of a span.
func (v *Stepper) End(s *scene.Scene, span float64, outcome *scene.Outcome) {
	worst := overstretch
	for i := range v.links {
		l, g := &v.links[i], &v.gauges[i]
		if v.ties[i].Edge != solver.None {
			g.distance = l.measure(s.Bodies, &s.Box, v.ends[i]).Length() // a lift may have followed the last solve
		}
		l.excess = max(0, g.distance-l.Length)
		if l.Kind == world.Spring || l.ended || v.ties[i].Edge == solver.None {
			continue
		}
		l.Tension = g.impulse / span
		off := g.distance/l.Length - 1
		if l.Kind == world.Rod {
			off = math.Abs(off)
		}
		if off > worst {
			worst, outcome.Stretched = off, l.ID
		}
	}
	v.clear(s)
}
