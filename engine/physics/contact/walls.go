package contact

import (
	"slices"

	"rubble/engine/physics/scene"
	"rubble/engine/physics/solver"
	"rubble/engine/physics/wall"
	"rubble/engine/world"
)

// A body has a contact for each place where it touches a wall. A contact names a piece of the wall, and goes over the
// seams with the body, also to another wall.

// crushRoom takes the place of rattleRoom at a wall that sweeps, as that would else heat the body without end.
const crushRoom = 0.01

// measureWall is the part of measure for one of the scene's walls. It also returns what curvingSpeed does.
func (m *manifold) measureWall(s *scene.Scene, now float64) (curving float64, acts bool) {
	motion, trait, at := &s.Bodies.Motion[m.row], &s.Bodies.Trait[m.row], s.Moment(now)
	holds := func(w *wall.Placed) bool { return s.Holds(trait, w, at, motion.Pos, motion.Radius) }
	if s.Fixed(m.row) || !holds(s.WallOf(m.partner)) {
		return 0, false
	}
	t, place := s.Walls.Bearing(at, motion.Pos, motion.Radius, int(m.partner.Wall-1), m.partner.Index, holds)
	w := &s.Walls.All[place]
	between := s.Responses.OfWall(trait.Material, w.MaterialNumber)
	m.Normal, m.gap, m.partner, m.groundVel = t.Normal, t.Gap, scene.WallAt(place, t.Piece), t.Vel
	m.ArmA, m.ArmB, m.inverseB, m.closing = motion.Radius, 0, 0, motion.Vel.Sub(t.Vel).Dot(m.Normal)
	m.friction, m.rolling = between.Friction, between.Rolling
	vel, swerve := w.Seen(&s.Box, at, motion.Pos, motion.Vel)
	turning := swerve.Dot(t.Normal)
	m.veering = -curvingSpeed(t.Bend, t.Around.Scale(vel.Dot(t.Around)), s.Span)/(2*s.Span) - turning
	return curvingSpeed(t.Bend, vel, s.Span) + float64(max(turning, 0)*s.Span), true
}

// curvingSpeed returns how fast a body that slides round a curved wall may close on it within a span. For a contact that
// is held, it adds to the slow speed.
func curvingSpeed(bend float64, vel vec3, span float64) float64 {
	const mostShare = 0.25
	speed := vel.Length()
	return float64(speed * min(mostShare, 2*bend*speed*span))
}

// wallSpin returns how the wall of a contact turns. A flat world feels only the part about z.
func (m *manifold) wallSpin(s *scene.Scene) vec3 {
	spin := s.WallOf(m.partner).Spin
	if s.Box.Flat {
		return vec3{Z: spin.Z}
	}
	return spin
}

// findOnWall returns the index of the contact that a body has where it meets a piece of a wall at a time, or -1.
func (l *Lookup) findOnWall(s *scene.Scene, row int32, partner scene.Partner, now float64) int {
	const sameWay = 1 - 1e-12 // the cosine between two normals
	wanted := keyOf(s, row, partner)
	if index := l.find(wanted); index >= 0 || int(wanted.owner) >= len(l.first) {
		return index
	}
	pos, _ := s.At(row, now)
	normal := func(piece int32) vec3 {
		return s.WallOf(partner).Touch(&s.Box, s.Moment(now), pos, s.Bodies.Motion[row].Radius, piece, false).Normal
	}
	at := l.first[wanted.owner]
	for at > 0 && (l.entries[at-1].other.Wall != partner.Wall || normal(l.entries[at-1].other.Index).Dot(normal(partner.Index)) < sameWay) {
		at = l.entries[at-1].next
	}
	return int(at) - 1
}

// BearsOnWall is Bears for one of the scene's walls.
func (l *Lookup) BearsOnWall(s *scene.Scene, row int32, hit wall.Impact, now float64, busy bool) bool {
	partner, w := scene.WallAt(hit.Place, hit.Piece), &s.Walls.All[hit.Place]
	slow, _, _ := slowSpeed(s, row, partner)
	slow += curvingSpeed(hit.Bend, s.Bodies.Motion[row].Vel.Sub(w.Vel), s.Span)
	if hit.Closing >= slow && !busy {
		return false
	}
	if hit.Closing < slow && s.Bodies.Trait[row].Scratch&world.Asleep != 0 && !w.Moves() {
		return true
	}
	index := l.findOnWall(s, row, partner, now)
	return index >= 0 && l.entries[index].held && (hit.Closing < slow || !w.Sweeps() && l.entries[index].bears(hit.Closing, slow))
}

// crushes reports whether a contact's body can get no further against a wall. No collapse could stop one that squeezes.
func (c *Set) crushes(s *scene.Scene, each *contact, h *Hit) bool {
	return h.Partner.Wall != 0 && (each.collapses > 8*collapsesToDouble || h.swept && h.Collapses && c.Squeezes(s, h))
}

// joinTwin ends a contact that has come to the same piece as an earlier one, which takes over its load.
func (v *Solver) joinTwin(set *Set, index int) {
	twin := set.find(set.entries[index].key)
	if twin < 0 {
		return
	}
	c, kept := &set.all[index], &set.all[twin]
	if c.held && !kept.held {
		kept.held, set.entries[twin].held, v.edges[twin] = true, true, v.edges[index]
	}
	load, more := &kept.load[afterMove], &c.load[afterMove]
	load.Normal, load.Friction, load.Rolling = load.Normal+more.Normal, load.Friction.Add(more.Friction), load.Rolling.Add(more.Rolling)
	c.partner.Index, v.edges[index], set.entries[index].other = -1, solver.None, scene.Partner{}
}

// press returns what a load adds to one that has been given, as the solver counts it.
func press(normal vec3, load, given *solver.Load) vec3 {
	friction := load.Friction.Sub(given.Friction)
	return friction.AddScaled(normal, load.Normal-given.Normal-friction.Dot(normal))
}

// pressWalls adds the loads that a stage has just found to what the walls have been given.
func (v *Solver) pressWalls(s *scene.Scene, set *Set, stage int) {
	if s.Walls == nil {
		return
	}
	for i, edge := range v.edges {
		if edge == solver.None || edge[1] != solver.Ground || set.all[i].partner.Wall == 0 {
			continue
		}
		c, given := &set.all[i], &noLoad
		if stage == afterMove {
			given = &c.load[beforeMove]
		}
		s.Given.Give(world.WallID(c.b), press(v.manifolds[i].Normal, &c.load[stage], given))
	}
	for i := 0; i < len(set.asleep) && stage == afterMove; i++ {
		set.asleep[i].press(s, 1)
	}
}

// press gives the walls a share of what a sleeping island weighs on them in the span.
func (l *island) press(s *scene.Scene, share float64) {
	for _, each := range l.walls {
		s.Given.Give(each.id, each.impulse.Scale(share*s.Span/l.span))
	}
}

// support is a wall that a sleeping island rests on.
type support struct {
	id       world.WallID
	revision uint64
	impulse  vec3 // in the island's span
}

// restOn notes a contact of an island with one of the scene's walls.
func (l *island) restOn(w *wall.Placed, impulse vec3) {
	at := slices.IndexFunc(l.walls, func(each support) bool { return each.id == w.ID })
	if at < 0 {
		at, l.walls = len(l.walls), append(l.walls, support{id: w.ID, revision: w.Revision})
	}
	l.walls[at].impulse = l.walls[at].impulse.Add(impulse)
}

// wallsUndisturbed reports whether the walls that an island rests on are as they were, and no other has been put in it.
// One that moves into it wakes it by a hit.
func (l *island) wallsUndisturbed(s *scene.Scene) bool {
	for _, each := range l.walls {
		if place, found := s.Walls.Find(each.id); !found || s.Walls.All[place].Revision != each.revision {
			return false
		}
	}
	if s.Walls == nil || s.Walls.Revision <= l.revision {
		return true
	}
	return !slices.ContainsFunc(l.sleepers, func(p sleeper) bool {
		return p.free() && s.Walls.Overlaps(s.Moment(0), p.pos, p.radius, func(w *wall.Placed) bool {
			return w.Revision > l.revision && s.Meets(&p.trait, w)
		})
	})
}
