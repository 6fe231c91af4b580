package sim

import (
	"cmp"
	"slices"

	"rubble/engine/async"
	"rubble/engine/physics"
	"rubble/engine/world"
)

// stepAsync is a frame of the classic model: the main loop signals the workers that are due, and goes on.
func (s *Sim) stepAsync() error {
	threads, dt := s.settings.Threads, s.settings.Space.Dt
	plan := s.plan(s.Time(), dt)
	s.stepper.Begin(&plan)
	if err := s.pushBySerialForces(dt); err != nil {
		return err
	}
	s.takeInReports(&plan)
	s.clock.tick(dt)
	s.live.Order(async.Orders{Plan: plan, Until: s.Time(), Sync: threads.Sync, Fault: threads.Fault})
	for r, setting := range s.roles {
		if r.throttle.Due(setting.Skip) {
			r.worker.Signal()
		}
	}
	s.mirrored = false
	return s.last.Err
}

// pushBySerialForces applies the forces that workers cannot call. That makes the main loop a second writer of velocities.
func (s *Sim) pushBySerialForces(dt float64) error {
	if !slices.ContainsFunc(s.forces, func(force Force) bool { return !force.Concurrent }) {
		return nil
	}
	s.refresh()
	if err := s.stepper.ApplyForces(physics.Alone{}, false); err != nil {
		return err
	}
	for row, acceleration := range s.stepper.Accelerations() {
		if acceleration == (Vec3{}) {
			continue
		}
		err := s.live.Edit(s.settings.Threads.Sync, s.bodies.Trait[row].Slot, func() error {
			motion := &s.bodies.Motion[row]
			motion.Vel = motion.Vel.AddScaled(acceleration, dt)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// takeInReports collects what finished passes found, and does their merges.
func (s *Sim) takeInReports(plan *physics.Plan) {
	for _, found := range s.live.Reports() {
		found.Hits = slices.DeleteFunc(found.Hits, func(hit Hit) bool { return !s.Has(hit.A) || hit.B != 0 && !s.Has(hit.B) })
		s.takeIn(&found.Outcome)
		for _, pair := range found.Merges {
			slotA, aliveA := s.bodies.Find(pair[0])
			slotB, aliveB := s.bodies.Find(pair[1])
			if aliveA && aliveB {
				s.stepper.Begin(plan)
				s.live.EditPair(s.settings.Threads.Sync, [2]int32{slotA, slotB}, func() { s.stepper.Merge(slotA, slotB) })
				s.takeIn(&s.stepper.Outcome)
			}
		}
	}
	slices.SortStableFunc(s.last.Hits, func(a, b Hit) int { return cmp.Compare(a.Time, b.Time) })
}

// leaveAsync takes the bodies back once the workers have ended, and moves them up to the present.
func (s *Sim) leaveAsync() {
	s.live.Finish(async.Orders{Plan: s.plan(s.Time(), s.settings.Space.Dt), Until: s.Time()})
	// No frame is left to hand the hits to, so they are only counted.
	for _, found := range s.live.Reports() {
		s.takeIn(&physics.Outcome{Collisions: found.Collisions, WallHits: found.WallHits, Virial: found.Virial})
	}
	s.live = nil
	s.moved()
}

// refresh makes the bodies fit to be read as a whole. In async mode it mirrors them, once in a frame.
func (s *Sim) refresh() *world.Bodies {
	if s.live != nil && !s.mirrored {
		s.live.MirrorAll()
		s.mirrored = true
		s.moved()
	}
	return &s.bodies
}
