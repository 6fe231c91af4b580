package physics

import "rubble/engine/world"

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

// holdContacts forgets the contacts that have ended, and solves the others for the move.
func (s *Stepper) holdContacts() {
	c := &s.contacts
	for _, entry := range c.entries {
		c.first[entry.owner] = 0
	}
	scale, kept := s.span/c.span, 0
	c.span = s.span
	for i := range c.all {
		each, held := &c.all[i], c.entries[i].held
		a, b, alive := s.rowsOf(each)
		for _, row := range [...]int32{a, b} {
			if row >= 0 {
				s.bodies.Trait[row].Flags &^= world.Supported | world.Piled
			}
		}
		if !alive {
			continue
		}
		each.slowHitsNow, each.hits, each.rattles, each.lastHit = 0, 0, 0, 0
		for stage := range each.load {
			each.load[stage].scale(scale)
		}
		// Friction that resists a push-out would grow from step to step, until the pile bursts.
		each.load[beforeMove].grip = each.load[afterMove].grip.Scale(0.5)
		entry := s.entryFor(a, b)
		c.all[kept], entry.held = *each, held
		if s.constrain(kept, entry, a, b, beforeMove) {
			c.chain(kept, entry)
			kept++
		}
	}
	c.all, c.entries = c.all[:kept], c.entries[:kept]
	s.solve(beforeMove)
}

func (s *Stepper) stopContacts() {
	for i, entry := range s.contacts.entries {
		if a, b, alive := s.rowsOf(&s.contacts.all[i]); alive && entry.held {
			s.constrain(i, entry, a, b, afterMove)
		}
	}
	s.solve(afterMove)
}

// constrain adds the constraint of a held contact for a stage, and reports whether the contact lasts.
func (s *Stepper) constrain(index int, entry contactEntry, a, b int32, stage int) bool {
	c := &s.contacts.all[index]
	touch, gap, friction, possible := s.geometry(a, b)
	slow, radius, pull := s.slowSpeed(a, b)
	if !possible || gap > 2*slow*s.span {
		c.load[stage] = load{}
		return false
	}
	if !entry.held {
		return true
	}
	sideA, sideB := s.side(a, touch.armA), s.side(b, touch.armB)
	if stage == beforeMove {
		c.reweigh(pull / (sideA.light + sideB.light))
	}
	mostClosing, given := max(gap, 0)/s.span, c.load[beforeMove]
	if stage == beforeMove {
		mostClosing, given = s.closingToTouch(gap, radius, slow, b < 0)-s.sinking(touch.normal, sideA.light, sideB.light)*s.span/2, load{}
	}
	// A fast approach is left to a hit. The contact keeps its load, or all that rests on it would be thrown about.
	if closing := sideA.vel.Sub(*sideB.vel).Dot(touch.normal); closing >= slow && !entry.jammed {
		mostClosing = closing
	}
	// Only a steady pull makes a load come again. A passing one, given twice, would add energy.
	if pull == 0 {
		c.load[stage] = load{}
	}
	s.contacts.add(&touch, &sideA, &sideB, demand{int32(index), mostClosing, friction, c.load[stage], given, b < 0})
	return true
}

// closingToTouch returns the mean closing speed at which a gap is gone when the step ends, or an overlap is a little less.
func (s *Stepper) closingToTouch(gap, radius, slow float64, onWall bool) float64 {
	if gap >= 0 {
		return gap / s.span
	}
	if !onWall {
		gap = min(0, gap+allowedOverlap*radius)
	}
	return max(pushOut*gap/s.span, -slow/2)
}

// sinking returns how gravity speeds up the closing of a pair, which it does only if one of them cannot fall.
func (s *Stepper) sinking(normal vec3, lightA, lightB float64) float64 {
	switch {
	case lightB == 0:
		return s.box.gravity.Dot(normal)
	case lightA == 0:
		return -s.box.gravity.Dot(normal)
	}
	return 0
}

// geometry describes how row a lies against b, a row or a wall, and reports whether the two can be in contact at all.
func (s *Stepper) geometry(a, b int32) (touch meeting, gap, friction float64, possible bool) {
	motionA, traitA := &s.bodies.Motion[a], &s.bodies.Trait[a]
	if b < 0 {
		w := wall(b - firstWall)
		touch, gap = meeting{normal: w.normal(), armA: motionA.Radius}, s.box.gap(w, motionA.Pos, motionA.Radius)
		return touch, gap, s.plan.Responses.standard.Friction, s.box.walls && traitA.Flags&world.Fixed == 0
	}
	motionB, traitB := &s.bodies.Motion[b], &s.bodies.Trait[b]
	response := s.plan.Responses.of(traitA, traitB)
	touch = meet(s.box.nearest(motionB.Pos.Sub(motionA.Pos)), motionA.Radius, motionB.Radius)
	possible = s.plan.Swept && response.Kind == world.Bounce &&
		(traitA.Flags|traitB.Flags)&world.Untested == 0 && traitA.Flags&traitB.Flags&world.Fixed == 0
	return touch, touch.armA + touch.armB - motionA.Radius - motionB.Radius, response.Friction, possible
}

func (s *Stepper) side(row int32, arm float64) side {
	if row < 0 {
		return side{vel: &s.contacts.still, spin: &s.contacts.still}
	}
	motion, trait := &s.bodies.Motion[row], &s.bodies.Trait[row]
	light := lightness(trait)
	return side{&motion.Vel, &s.bodies.Spin[trait.Slot], light, turning(light, arm, motion.Radius)}
}

// solve finds the impulses of the constraints that were added, and keeps them for the next step.
func (s *Stepper) solve(stage int) {
	c := &s.contacts
	c.sweep()
	for _, set := range [...]*constraints{&c.pairs, &c.walls} {
		for i, index := range set.contact {
			each := &c.all[index]
			if each.load[stage] = (load{push: set.pushes[i].impulse}); set.pushes[i].impulse > 0 {
				s.support(each)
			}
		}
		for i := range set.grips {
			c.all[set.contact[set.grips[i].push]].load[stage].grip = set.grips[i].impulse
		}
		set.clear()
	}
}

func (s *Stepper) support(c *contact) {
	carries := world.Supported
	if c.b != 0 {
		carries |= world.Piled
	}
	for _, slot := range [...]int32{c.slotA, c.slotB} {
		if slot < 0 {
			continue
		}
		if flags := &s.bodies.Trait[s.bodies.Row[slot]].Flags; *flags&world.Fixed == 0 {
			*flags |= carries
		}
	}
}
