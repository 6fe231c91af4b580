package contact

import (
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/solver"
	"rubble/engine/physics/wall"
)

// A slow hit can drive a body into one that it rests on, until the move ends. Pushing it out in later steps would show
// as a gain of energy. So in a small world under gravity the bodies are shifted apart right after the move, and only
// as far as the energy that the sub-step has lost can lift them.
const (
	mostLifted = 512 // bodies in the world, since all their pairs are searched
	// In radii: the overlap of two bodies that is left, the least excess that starts a lift, and the longest shift.
	freeDepth, leastLift, mostShift = 0.004, 1e-4, 0.25
)

// lift holds only scratch.
type lift struct {
	acts     bool    // in this sub-step
	energy   float64 // at its start
	impulses solver.Solver
	limits   []limit
	edges    []solver.Edge // beside them
	vels     []vec3        // by row, while the solver uses the bodies' own
}

// limit is how much nearer a shift may bring a body to its partner. A negative room parts them.
type limit struct {
	normal     vec3
	room, slow float64
	load       solver.Load
}

// begin starts a sub-step. A shift would stretch a link.
func (l *lift) begin(s *scene.Scene, linked bool) {
	l.acts = s.Box.Pull > 0 && s.Responses.Lossy && s.Bodies.Len() <= mostLifted && !linked
	if l.acts {
		l.energy = energyOf(s)
	}
}

func energyOf(s *scene.Scene) float64 {
	totals := scene.SumSlots(s.Bodies, 0, int32(len(s.Bodies.Row)))
	return totals.KineticEnergy - totals.Moment.Dot(s.Box.Gravity)
}

// room returns how far two sides may close. It is negative if they have sunk in.
func (m *manifold) room() float64 {
	if m.partner.Kind == scene.Wall {
		return m.gap + float64(WallDepth*m.radius)
	}
	return m.gap + float64(freeDepth*m.radius)
}

// liftSunken follows the last solve of a sub-step. A free island starts no lift, as its angular momentum would change.
func (v *Solver) liftSunken(s *scene.Scene, set *Set) {
	l := &v.lift
	if !l.acts {
		return
	}
	l.limits, l.edges = l.limits[:0], l.edges[:0]
	sunk, work := false, 0.0 // the loads give the work roughly
	for members := range v.impulses.Islands() {
		if !slices.ContainsFunc(members, func(index int32) bool { return slices.Contains(v.edges[index][:], solver.Ground) }) {
			continue
		}
		for _, index := range members {
			if m := &v.manifolds[index]; m.room() < 0 || m.partner.Wall != 0 {
				l.add(m, m.room())
				sunk = sunk || m.room() < -leastLift*m.radius
				work -= min(m.room(), 0) * set.all[index].load[afterMove].Normal / s.Span
			}
		}
	}
	if !sunk {
		return
	}
	const leastShare = 0.02 // of the work, that is worth a solve
	if lost := l.energy - energyOf(s); lost > leastShare*work {
		l.addNeighbors(s)
		l.shift(s, lost)
	}
}

func (l *lift) add(m *manifold, room float64) {
	l.limits, l.edges = append(l.limits, limit{normal: m.Normal, room: room, slow: m.slow}), append(l.edges, m.edge())
}

// addNeighbors keeps the shift from sinking a body into another, or into the box. It goes by age, as the order of the
// rows depends on the search. A pair that has sunk in gets a second limit, which its first implies.
func (l *lift) addNeighbors(s *scene.Scene) {
	var m manifold
	keepApart := func(row int32, partner scene.Partner) {
		m.row, m.partner = row, partner
		if m.gauge(s, s.Span) {
			l.add(&m, max(m.room(), 0))
		}
	}
	motions, rows := s.Bodies.Motion, slices.DeleteFunc(slices.Clone(s.Bodies.Row), func(row int32) bool { return row < 0 })
	for i, a := range rows {
		pos, radius := motions[a].Pos, motions[a].Radius
		for _, b := range rows[i+1:] {
			if d, reach := s.Box.Nearest(motions[b].Pos.Sub(pos)), (1+mostShift)*(radius+motions[b].Radius); d.Dot(d) < reach*reach {
				keepApart(a, scene.BodyAt(b))
			}
		}
		for number, face := range s.Faces {
			if _, gap := face.Closest(pos, radius); gap < mostShift*radius {
				keepApart(a, scene.Partner{Kind: scene.Wall, Index: int32(number)})
			}
		}
	}
}

// shift moves the bodies as they would go if the limits started them from rest, for as much of the span as it may.
func (l *lift) shift(s *scene.Scene, energy float64) {
	motions := s.Bodies.Motion
	l.vels = blocks.Resized(l.vels, len(motions))
	for row := range motions {
		l.vels[row], motions[row].Vel = motions[row].Vel, vec3{}
	}
	l.impulses.Solve(blocks.Alone{}, s, solver.Problem{Edges: l.edges, Describe: func(index int32, c *solver.Constraint) {
		each := &l.limits[index]
		*c = solver.Constraint{MostClosing: each.room / s.Span, Slow: each.slow, Load: &each.load, Given: &noLoad}
		c.Normal = each.normal
	}})
	span := spanToShift(s, energy)
	for row := range motions {
		s.Shift(int32(row), motions[row].Vel.Scale(span))
		motions[row].Vel = l.vels[row]
	}
}

// spanToShift returns how long the bodies may keep their velocities, and take no more than an energy from gravity.
func spanToShift(s *scene.Scene, energy float64) float64 {
	span := s.Span
	for row := range int32(len(s.Bodies.Motion)) {
		m := &s.Bodies.Motion[row]
		if speed := m.Vel.Length(); speed > 0 {
			span = min(span, spanBesideWalls(s, row, min(s.Span, mostShift*m.Radius/speed)))
		}
	}
	if power := -scene.SumSlots(s.Bodies, 0, int32(len(s.Bodies.Row))).Momentum.Dot(s.Box.Gravity); power > 0 {
		return min(span, energy/power)
	}
	return span
}

// spanBesideWalls shortens a span in which a body would sink further into any of the scene's walls than it has into the
// deepest, give or take freeDepth. One that has strayed into a wall is left to be put out of it.
func spanBesideWalls(s *scene.Scene, row int32, span float64) float64 {
	if s.Walls == nil {
		return span
	}
	m, meets := &s.Bodies.Motion[row], func(w *wall.Placed) bool { return s.Meets(&s.Bodies.Trait[row], w) }
	sinks := func(after, depth float64) bool {
		return s.Walls.Overlaps(s.Moment(s.Span), m.Pos.AddScaled(m.Vel, after), (1-depth)*m.Radius, meets)
	}
	for depth := freeDepth; depth < wall.StrayDepth+freeDepth/2; depth += freeDepth {
		if !sinks(0, depth) {
			for sinks(span, depth) {
				span /= 2
			}
			break
		}
	}
	return span
}
