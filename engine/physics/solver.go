package physics

import (
	"slices"

	"rubble/engine/world"
)

// Contacts are solved twice a step, as in the RATTLE method. Before the move, impulses let each gap just close by the
// step's end. After it, the step's whole impulse is found anew, such that nothing presses in. So a resting body has no
// velocity, and pushing an overlap out leaves none behind, which in a tall pile would feed an oscillation.
const (
	beforeMove = iota
	afterMove
)

var sweepsOf = [...]int{beforeMove: 12, afterMove: 12}

const (
	allowedOverlap = 0.005 // in radii
	pushOut        = 0.2   // the share of a deeper overlap that a step removes
)

// constraint is a held contact, laid out for the sweeps.
type constraint struct {
	meeting
	velA, velB     *vec3
	lightA, lightB float64
	mass           float64 // that an impulse along the normal feels
	mostClosing    float64
	load
	given load // of that, what the bodies have had already

	friction, gripMass, turnA, turnB float64
	spinA, spinB                     *vec3
	kept                             *load
	flagsA, flagsB                   *world.Flags
}

type solver struct {
	pairs, walls []constraint
	still        vec3 // a wall's velocity and spin
	wallFlags    world.Flags
}

// holdContacts forgets the contacts that have ended, and solves the others for the move.
func (s *Stepper) holdContacts() {
	c := &s.contacts
	scale := s.span / c.span
	c.span, c.pairs, c.walls = s.span, c.pairs[:0], c.walls[:0]
	c.all = slices.DeleteFunc(c.all, func(each *contact) bool {
		each.slowHitsNow, each.hits, each.rattles, each.lastHit, each.jammed = 0, 0, 0, 0, false
		for stage := range each.load {
			each.load[stage] = load{each.load[stage].push * scale, each.load[stage].grip.Scale(scale)}
		}
		ended := !s.constrain(each, beforeMove)
		if ended {
			delete(c.byKey, each.contactKey)
		}
		return ended
	})
	s.solve(beforeMove)
}

func (s *Stepper) stopContacts() {
	c := &s.contacts
	c.pairs, c.walls = c.pairs[:0], c.walls[:0]
	for _, each := range c.all {
		if each.held {
			s.constrain(each, afterMove)
		}
	}
	s.solve(afterMove)
}

// constrain adds a contact's constraint for a stage, if it needs one, and reports whether the contact lasts.
func (s *Stepper) constrain(c *contact, stage int) bool {
	a, b := s.rowOf(c.a, &c.slotA), c.wall
	if c.b != 0 {
		b = s.rowOf(c.b, &c.slotB)
	}
	for _, row := range [...]int32{a, b} {
		if row >= 0 && stage == beforeMove {
			s.bodies.Trait[row].Flags &^= world.Supported
		}
	}
	if a < 0 || c.b != 0 && b < 0 {
		return false
	}
	k, gap, possible := s.geometry(a, b)
	slow, radius, pull := s.slowSpeed(a, b)
	k.kept = &c.load[stage]
	if !possible || gap > 2*slow*s.span {
		*k.kept = load{}
		return false
	}
	if !c.held {
		return true
	}
	if stage == afterMove {
		k.mostClosing, k.given = max(gap, 0)/s.span, c.load[beforeMove]
	} else {
		k.mostClosing = s.closingToTouch(&k, gap, radius, slow, b < 0)
	}
	// A fast approach is left to a hit. The contact keeps its load, or all that rests on it would be thrown about.
	if closing := k.velA.Sub(*k.velB).Dot(k.normal); closing >= slow && !c.jammed {
		k.mostClosing = closing
	}
	// Only a steady pull makes a load come again. A passing one, given twice, would add energy.
	if k.given = k.given.along(k.normal); pull > 0 {
		k.load = k.kept.along(k.normal)
	}
	if b < 0 {
		s.contacts.walls = append(s.contacts.walls, k)
	} else {
		s.contacts.pairs = append(s.contacts.pairs, k)
	}
	return true
}

// closingToTouch returns the closing speed at which a gap is gone when the step ends, or an overlap is a little less.
func (s *Stepper) closingToTouch(k *constraint, gap, radius, slow float64, onWall bool) float64 {
	closing := gap / s.span
	if gap < 0 {
		if !onWall {
			gap = min(0, gap+allowedOverlap*radius)
		}
		closing = max(pushOut*gap/s.span, -slow/2)
	}
	switch sinking := s.box.gravity.Dot(k.normal) * s.span / 2; {
	case k.lightB == 0:
		return closing - sinking
	case k.lightA == 0:
		return closing + sinking
	}
	return closing
}

// geometry describes how row a lies against b, a row or a wall, and reports whether the two can be in contact at all.
func (s *Stepper) geometry(a, b int32) (k constraint, gap float64, possible bool) {
	bodies, still := s.bodies, &s.contacts.still
	motionA, traitA := &bodies.Motion[a], &bodies.Trait[a]
	k.velA, k.spinA, k.flagsA, k.lightA = &motionA.Vel, &bodies.Spin[traitA.Slot], &traitA.Flags, lightness(traitA)
	if b < 0 {
		w := wall(b - firstWall)
		k.meeting, k.friction = meeting{normal: w.normal(), armA: motionA.Radius}, s.plan.Responses.standard.Friction
		k.velB, k.spinB, k.flagsB = still, still, &s.contacts.wallFlags
		gap, possible = s.box.gap(w, motionA.Pos, motionA.Radius), s.box.walls
	} else {
		motionB, traitB := &bodies.Motion[b], &bodies.Trait[b]
		response := s.plan.Responses.of(traitA, traitB)
		k.meeting, k.friction = meet(s.box.nearest(motionB.Pos.Sub(motionA.Pos)), motionA.Radius, motionB.Radius), response.Friction
		k.velB, k.spinB, k.flagsB, k.lightB = &motionB.Vel, &bodies.Spin[traitB.Slot], &traitB.Flags, lightness(traitB)
		k.turnB = turning(k.lightB, k.armB, motionB.Radius)
		gap = k.armA + k.armB - motionA.Radius - motionB.Radius
		possible = s.plan.Swept && response.Kind == world.Bounce && (traitA.Flags|traitB.Flags)&world.Untested == 0
	}
	k.turnA, k.mass = turning(k.lightA, k.armA, motionA.Radius), 1/(k.lightA+k.lightB)
	k.gripMass = 1 / (k.lightA + k.lightB + k.turnA*k.armA + k.turnB*k.armB)
	return k, gap, possible && k.lightA+k.lightB > 0
}

// solve runs projected Gauss-Seidel sweeps from the last step's impulses. Walls come last, so that they always hold.
func (s *Stepper) solve(stage int) {
	c := &s.contacts
	c.pairs = append(c.pairs, c.walls...)
	all := c.pairs
	if len(all) == 0 {
		return
	}
	if s.plan.Responses.rough {
		s.bodies.MarkSpun()
	}
	for i := range all {
		k := &all[i]
		k.applyPush(k.push - k.given.push)
		if k.friction > 0 {
			k.applyGrip(k.grip.Sub(k.given.grip))
		}
	}
	for range sweepsOf[stage] {
		for i := range all {
			all[i].relax()
		}
	}
	for i := range all {
		k := &all[i]
		if *k.kept = k.load; k.push > 0 {
			k.support()
		}
	}
}

// along turns a load with its contact.
func (l load) along(normal vec3) load {
	return load{l.push, l.grip.AddScaled(normal, -l.grip.Dot(normal))}
}

func (k *constraint) support() {
	if k.lightA > 0 {
		*k.flagsA |= world.Supported
	}
	if k.lightB > 0 {
		*k.flagsB |= world.Supported
	}
}

func (k *constraint) relax() {
	if k.friction > 0 {
		slip := k.slip(*k.velA, *k.velB, *k.spinA, *k.spinB)
		grip := limited(k.grip.AddScaled(slip, k.gripMass), k.friction*k.push)
		k.applyGrip(grip.Sub(k.grip))
		k.grip = grip
	}
	push := k.push + (k.velA.Sub(*k.velB).Dot(k.normal)-k.mostClosing)*k.mass
	if push < 0 {
		push = 0
	}
	k.applyPush(push - k.push)
	k.push = push
}

func (k *constraint) applyPush(impulse float64) {
	*k.velA = k.velA.AddScaled(k.normal, -impulse*k.lightA)
	*k.velB = k.velB.AddScaled(k.normal, impulse*k.lightB)
}

func (k *constraint) applyGrip(impulse vec3) {
	twist := k.normal.Cross(impulse)
	*k.velA, *k.spinA = k.velA.AddScaled(impulse, -k.lightA), k.spinA.AddScaled(twist, -k.turnA)
	*k.velB, *k.spinB = k.velB.AddScaled(impulse, k.lightB), k.spinB.AddScaled(twist, -k.turnB)
}
