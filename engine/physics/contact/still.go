package contact

import (
	"slices"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

const (
	stepsToSleep  = 30
	deepestAsleep = overlapAtRest + 0.01 // in radii; a deeper overlap is still being pushed out
)

// stillShare returns the speed below which an island is still, as a share of what its pull adds in a step. It grows with
// the contacts, as the solver's error does, so that a few bodies can creep as slowly as they like.
func stillShare(contacts int) float64 { return min(1e-2, 2e-5*float64(contacts)) }

// stillAlready returns how many still steps a contact starts with when a hit has it held. A large pile gains a contact in
// most steps, however still it is. For bodies that were in it before, their older contacts keep the count.
func stillAlready(h *Hit) int32 {
	if h.A.Scratch&world.Supported != 0 && (h.Partner.Kind != scene.Body || h.B.Scratch&world.Supported != 0) {
		return stepsToSleep
	}
	return 0
}

// lull puts the islands to sleep that have been still for long enough, and reports whether there were any.
func (v *Solver) lull(s *scene.Scene, set *Set) bool {
	before := len(set.asleep)
	for members, ties := range v.impulses.Islands() {
		if len(ties) > 0 {
			continue
		}
		share := stillShare(len(members))
		if restless := v.restless(s, members, share); restless >= 0 {
			set.all[restless].still = 0
			continue
		}
		steps, grounded := int32(stepsToSleep), false
		for _, index := range members {
			c := &set.all[index]
			c.still = min(c.still+1, stepsToSleep)
			steps, grounded = min(steps, c.still), grounded || v.impulses.Pressed(index) && onGround(v.edges[index])
		}
		if steps == stepsToSleep && grounded && v.rattlersMayStop(s, set, members, share) {
			set.asleep = append(set.asleep, v.freeze(s, set, members, share))
		}
	}
	if len(set.asleep) == before {
		return false
	}
	set.all = slices.DeleteFunc(set.all, func(c contact) bool { return c.a == 0 })
	v.forget()
	return true
}

func (m *manifold) stillSpeed(s *scene.Scene, share float64) float64 { return share * m.pull * s.Span }

// unrest returns the speed of a contact's faster body, in units of the most that counts as still. It is Never if the contact
// has no pull, has sunk in or rubs, or if its wall moves.
func (v *Solver) unrest(s *scene.Scene, index int32, share float64) float64 {
	m := &v.manifolds[index]
	velA, spinA := s.Bodies.Motion[m.row].Vel, s.Bodies.Spin[s.Bodies.Trait[m.row].Slot]
	var velB, spinB vec3
	if m.partner.Kind == scene.Body {
		velB, spinB = s.Bodies.Motion[m.partner.Index].Vel, s.Bodies.Spin[s.Bodies.Trait[m.partner.Index].Slot]
	}
	if m.partner.Wall != 0 && s.WallOf(m.partner).Moves() || m.pull == 0 || m.gap < -deepestAsleep*m.radius {
		return geom.Never
	}
	most := m.stillSpeed(s, share)
	rubs := m.friction > 0 && m.Slip(velA, velB, spinA, spinB).Length() > most || m.rolling > 0 && spinA.Sub(spinB).Length()*m.radius > most
	if rubs && v.impulses.Pressed(index) {
		return geom.Never
	}
	return max(velA.Length(), velB.Length()) / most
}

// freeze stops an island's bodies and takes its contacts, in whose place it leaves empty ones.
func (v *Solver) freeze(s *scene.Scene, set *Set, members []int32, share float64) *island {
	l := &island{box: s.Box, span: s.Span, radius: geom.Never}
	seen := map[[2]int32]bool{} // pairs of materials, with -1 for the box and less for a wall
	if s.Walls != nil {
		l.revision = s.Walls.Revision
	}
	for _, member := range members {
		c, m := &set.all[member], &v.manifolds[member]
		materials := [2]int32{-1, -1 - int32(m.partner.Wall)}
		if w := s.WallOf(m.partner); w != nil {
			l.restOn(w, press(m.Normal, &c.load[afterMove], &noLoad))
		}
		for side, row := range m.rows() {
			if row < 0 {
				continue
			}
			motion, trait := &s.Bodies.Motion[row], s.Bodies.Trait[row]
			spin, most := &s.Bodies.Spin[trait.Slot], m.stillSpeed(s, share)
			if motion.Vel.Length() > most {
				most *= rattlerSpeed // it stops rolling too
			}
			materials[side] = int32(trait.Material)
			if !s.Fixed(row) && (m.friction > 0 || m.rolling > 0) && spin.Length()*motion.Radius <= most {
				*spin = vec3{}
			}
			l.sleepers = append(l.sleepers, sleeper{id: s.Bodies.ID[trait.Slot], pos: motion.Pos, radius: motion.Radius, trait: trait})
		}
		if !seen[materials] {
			seen[materials], l.witnesses = true, append(l.witnesses, witness{len(l.contacts), m.friction, m.rolling})
		}
		l.radius, l.weight, l.pull = min(l.radius, c.radius), max(l.weight, c.weight), max(l.pull, m.pull)
		l.contacts, *c = append(l.contacts, *c), contact{}
	}
	// In the order of the rows, each thread finds its sleepers in its own cache. No result depends on it.
	slices.SortFunc(l.sleepers, func(a, b sleeper) int { return int(s.Bodies.Row[a.trait.Slot] - s.Bodies.Row[b.trait.Slot]) })
	l.sleepers = slices.Clone(slices.CompactFunc(l.sleepers, func(a, b sleeper) bool { return a.id == b.id }))
	for i := range l.sleepers {
		p := &l.sleepers[i]
		row := s.Bodies.Row[p.trait.Slot]
		s.Bodies.Motion[row].Vel, p.spin, p.acceleration = vec3{}, s.Bodies.Spin[p.trait.Slot], accelerationOf(s, row)
	}
	return l
}
