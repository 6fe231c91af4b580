package contact

import (
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/solver"
	"rubble/engine/physics/wall"
)

const (
	mostShift                    = 0.25 // how far a body may be shifted at once, in radii
	moversPerSunken, spareMovers = 4, 512
)

// shift moves bodies apart without changing their velocities. It holds only scratch.
type shift struct {
	impulses solver.Solver
	limits   []limit
	edges    []solver.Edge // beside them
	ties     []solver.Tie
	movers   []mover
	places   []int32 // by row: among the movers, counted from 1; all 0 between shifts
	near     []int32
}

// limit is how much nearer a shift may bring a body to its partner. A negative room parts them.
type limit struct {
	normal     vec3
	room, slow float64
	load       solver.Load
}

// mover is a body that the shift may move.
type mover struct {
	row  int32
	vel  vec3    // its own, while the solver finds that of the shift
	span float64 // for which it keeps that
}

func (h *shift) begin(s *scene.Scene) {
	h.limits, h.edges, h.ties, h.movers = h.limits[:0], h.edges[:0], h.ties[:0], h.movers[:0]
	h.places = blocks.Resized(h.places, len(s.Bodies.Motion))
}

// part has the shift part the two sides of a contact if they have sunk in, and keep them from sinking in if not.
func (h *shift) part(m *manifold) {
	h.enlist(m.edge())
	h.add(m, m.room())
}

// keep has the shift keep a link at its length, to first order. A spring or a rope yields as far as it does in the tie.
func (h *shift) keep(tie *solver.Tie) {
	h.enlist(tie.Edge)
	h.ties = append(h.ties, solver.Tie{
		Edge: tie.Edge, Normal: tie.Normal, Parting: tie.Parting, Compliance: tie.Compliance,
		Least: min(tie.Least, 0), Most: tie.Most, Slow: tie.Slow,
	})
}

func (h *shift) enlist(edge solver.Edge) {
	for _, row := range edge {
		if row != solver.Ground && h.places[row] == 0 {
			h.movers = append(h.movers, mover{row: row})
			h.places[row] = int32(len(h.movers))
		}
	}
}

func (h *shift) add(m *manifold, room float64) {
	h.limits, h.edges = append(h.limits, limit{normal: m.Normal, room: room, slow: m.slow}), append(h.edges, m.edge())
}

// spread keeps the shift from sinking a body into another, or into the box. A neighbour becomes a mover too, unless there
// are so many that the shift would cost far more than the contacts that began it. A pair that has sunk in
// gets a second limit, which its first implies.
func (h *shift) spread(s *scene.Scene, search *broad.Phase) {
	most := moversPerSunken*len(h.movers) + spareMovers
	var m manifold
	for i := 0; i < len(h.movers) && !s.Stopped(); i++ {
		m.row = h.movers[i].row
		for _, other := range h.neighbors(s, search, m.row) {
			if m.partner = scene.BodyAt(other); !m.gauge(s, s.Span) {
				continue
			}
			if len(h.movers) < most {
				h.enlist(m.edge())
			}
			if h.places[other] == 0 {
				m.inverseB = 0
			} else if !leads(s, m.row, other) {
				continue
			}
			h.add(&m, max(m.room(), 0))
		}
		body := &s.Bodies.Motion[m.row]
		for number, face := range s.Faces {
			m.partner = scene.Partner{Kind: scene.Wall, Index: int32(number)}
			if _, gap := face.Closest(body.Pos, body.Radius); gap < mostShift*body.Radius && m.gauge(s, s.Span) {
				h.add(&m, max(m.room(), 0))
			}
		}
	}
}

// leads reports whether the limit of two movers is left to the first. The larger has the other among its neighbours.
func leads(s *scene.Scene, a, b int32) bool {
	radiusA, radiusB := s.Bodies.Motion[a].Radius, s.Bodies.Motion[b].Radius
	return radiusA > radiusB || radiusA == radiusB && s.Bodies.Trait[a].Slot < s.Bodies.Trait[b].Slot
}

// neighbors returns the bodies within twice a row's longest shift of it. They come by age, as the order of the rows
// depends on the search.
func (h *shift) neighbors(s *scene.Scene, search *broad.Phase, row int32) []int32 {
	motions, traits := s.Bodies.Motion, s.Bodies.Trait
	pos, distance := motions[row].Pos, float64((1+2*mostShift)*motions[row].Radius)
	h.near = h.near[:0]
	search.Around(s, row, distance, func(other int32) {
		if d, reach := s.Box.Nearest(motions[other].Pos.Sub(pos)), distance+motions[other].Radius; d.Dot(d) < reach*reach {
			h.near = append(h.near, other)
		}
	})
	slices.SortFunc(h.near, func(a, b int32) int { return int(traits[a].Slot - traits[b].Slot) })
	return h.near
}

// move ends the shift. The bodies go as they would if the limits started them from rest, for as much of the span as they
// may, and take no more than an energy from gravity.
func (h *shift) move(team blocks.Team, s *scene.Scene, energy float64) {
	motions := s.Bodies.Motion
	for i := range h.movers {
		each := &h.movers[i]
		each.vel, motions[each.row].Vel = motions[each.row].Vel, vec3{}
	}
	h.impulses.Solve(team, s, solver.Problem{Edges: h.edges, Ties: h.ties, Describe: func(index int32, c *solver.Constraint) {
		each := &h.limits[index]
		*c = solver.Constraint{MostClosing: each.room / s.Span, Slow: each.slow, Load: &each.load, Given: &noLoad}
		c.Normal = each.normal
	}})
	h.fitSpans(s)
	work, share := 0.0, 1.0
	for _, each := range h.movers {
		work -= float64(s.Bodies.Trait[each.row].Mass * each.span * motions[each.row].Vel.Dot(s.Box.Gravity))
	}
	if work > energy {
		share = energy / work
	}
	for _, each := range h.movers {
		s.Shift(each.row, motions[each.row].Vel.Scale(share*each.span))
		motions[each.row].Vel, h.places[each.row] = each.vel, 0
	}
}

// fitSpans gives the movers of each island the longest span that suits them all.
func (h *shift) fitSpans(s *scene.Scene) {
	for i := range h.movers {
		h.movers[i].span = longestSpan(s, h.movers[i].row)
	}
	for limits, ties := range h.impulses.Islands() {
		span := s.Span
		h.eachMover(limits, ties, func(each *mover) { span = min(span, each.span) })
		h.eachMover(limits, ties, func(each *mover) { each.span = span })
	}
}

// eachMover visits the free sides of an island's limits and ties.
func (h *shift) eachMover(limits, ties []int32, visit func(*mover)) {
	sides := func(edge solver.Edge) {
		for _, row := range edge {
			if row != solver.Ground {
				visit(&h.movers[h.places[row]-1])
			}
		}
	}
	for _, index := range limits {
		sides(h.edges[index])
	}
	for _, index := range ties {
		sides(h.ties[int(index)-len(h.edges)].Edge)
	}
}

// longestSpan returns how long a body may keep the velocity of its shift.
func longestSpan(s *scene.Scene, row int32) float64 {
	m := &s.Bodies.Motion[row]
	if speed := m.Vel.Length(); speed > 0 {
		return spanBesideWalls(s, row, min(s.Span, mostShift*m.Radius/speed))
	}
	return s.Span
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
