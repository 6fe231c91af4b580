package sim

import (
	"cmp"
	"slices"

	"rubble/engine/physics"
	"rubble/engine/world"
)

// stepAsync is a frame of the classic model: the main loop signals the workers that are due, and goes on.
func (s *Sim) stepAsync() error {
	threads, dt := s.settings.Threads, s.settings.Space.Dt
	plan := s.plan(s.Time(), dt)
	s.stepper.Begin(&plan)
	if err := s.pushBySerialForces(&plan); err != nil {
		return err
	}
	s.takeInReports(&plan)
	s.clock.tick(dt)
	pulls := len(s.forces) > 0 || plan.Space.SelfGravity || s.bodies.MayAttract()
	s.live.orders.Store(&orders{plan: plan, places: s.live.places, until: s.Time(), pulls: pulls})
	if s.collisions.throttle.Due(threads.Collisions.Skip) {
		s.collisions.worker.Signal()
	}
	if s.movement.throttle.Due(threads.Movement.Skip) {
		s.movement.worker.Signal()
	}
	s.live.mirrored = false
	return s.last.Err
}

// pushBySerialForces applies the forces that workers cannot call. That makes the main loop a second writer of velocities.
func (s *Sim) pushBySerialForces(plan *physics.Plan) error {
	if !slices.ContainsFunc(s.forces, func(force Force) bool { return !force.Concurrent }) {
		return nil
	}
	s.refresh()
	if err := s.stepper.ApplyForces(physics.Alone{}, false); err != nil {
		return err
	}
	for slot, acceleration := range s.stepper.Accelerations() {
		if acceleration != (Vec3{}) {
			live := s.live.body(s.bodies.ID[slot])
			live.Vel.Store(live.Vel.Load().AddScaled(acceleration, plan.Span))
		}
	}
	return nil
}

// takeInReports collects what finished passes found. Merges are done here, as only the main loop may remove a body.
func (s *Sim) takeInReports(plan *physics.Plan) {
	for _, found := range s.live.takeReports() {
		found.Hits = slices.DeleteFunc(found.Hits, func(hit Hit) bool { return !s.Has(hit.A) || hit.B != 0 && !s.Has(hit.B) })
		s.takeIn(&found.Outcome)
		for _, pair := range found.merges {
			s.mergeLive(plan, pair)
		}
	}
	slices.SortStableFunc(s.last.Hits, func(a, b Hit) int { return cmp.Compare(a.Time, b.Time) })
}

func (s *Sim) mergeLive(plan *physics.Plan, pair [2]ID) {
	var slots [2]int32
	var before [2]Body
	for i, id := range pair {
		slot, alive := s.find(id)
		if !alive {
			return
		}
		slots[i], before[i] = slot, s.bodies.Get(slot)
	}
	s.stepper.Begin(plan)
	s.stepper.Merge(slots[0], slots[1])
	for i, id := range pair {
		if s.Has(id) {
			write(s.live.body(id), &before[i], &s.bodies, slots[i])
		} else {
			s.live.remove(id)
		}
	}
	s.takeIn(&s.stepper.Outcome)
}

// leaveAsync takes the bodies back once the workers have ended, and moves them up to the present.
func (s *Sim) leaveAsync() {
	l, plan := s.live, s.plan(s.Time(), s.settings.Space.Dt)
	l.mover.stepper.Begin(&plan)
	last := &report{}
	l.movePlaces(&orders{plan: plan, places: l.places, until: s.Time()}, nil, 0, int32(l.places.Len()), last)
	l.post(last)
	// No frame is left to hand the hits to, so they are only counted.
	for _, found := range l.takeReports() {
		s.takeIn(&physics.Outcome{Collisions: found.Collisions, WallHits: found.WallHits, Virial: found.Virial})
	}
	l.mirrored = false
	s.refresh()
	s.live = nil
}

// refresh makes the bodies fit to be read as a whole.
func (s *Sim) refresh() *world.Bodies {
	if s.live != nil && s.live.mirrorAll(&s.bodies) {
		s.moved()
	}
	return &s.bodies
}
