package sim

import (
	"cmp"
	"slices"

	"rubble/engine/async"
	"rubble/engine/physics"
)

// asyncMode is the classic model. The true bodies are the shared ones, and the run's mirror them on demand.
type asyncMode struct {
	run      *run
	workers  *workers
	shared   *async.World
	mirrored bool // in this frame
	inForces bool // the mirror must stay at the one moment that the forces see
}

func enterAsync(run *run, workers *workers) *asyncMode {
	shared := async.New(&run.bodies, run.clock.now()-run.clock.unmoved, workers.lab.Main, &workers.velocityRaces)
	run.clock.unmoved = 0
	workers.collisions.pass, workers.movement.pass = shared.Collide, shared.Move
	return &asyncMode{run: run, workers: workers, shared: shared}
}

// step signals the workers that are due, and goes on.
func (m *asyncMode) step(plan physics.Plan) error {
	if len(plan.Potentials) > 0 {
		return async.ErrPotential
	}
	run, threads := m.run, m.workers.settings
	plan.Time, plan.Span = run.clock.now(), plan.Space.Dt
	run.stepper.Begin(&plan)
	if stopped(&plan) {
		return ErrStopped
	}
	if err := m.applySerialForces(&plan); err != nil {
		return err
	}
	plan.Pulse = nil // the main loop does not wait for these passes
	m.takeInReports(&plan)
	run.clock.tick(plan.Span)
	m.shared.Order(async.Orders{Plan: plan, Until: run.clock.now(), Sync: threads.Sync, Fault: threads.Fault})
	for _, r := range m.workers.roles() {
		if r.due() {
			r.worker.Signal()
		}
	}
	m.mirrored = false
	return run.last.Err
}

// applySerialForces applies the forces that workers cannot call. That makes the main loop a second writer of velocities.
func (m *asyncMode) applySerialForces(plan *physics.Plan) error {
	if !hasSerialForce(plan) {
		return nil
	}
	m.refresh()
	bodies, stepper := &m.run.bodies, m.run.stepper
	m.inForces = true
	err := orStopped(plan, stepper.ApplyForces(physics.Alone{}, false))
	m.inForces = false
	if err != nil {
		return err
	}
	accelerations, unfollowed := stepper.SettleUncut()
	m.run.last.Unfollowed.Raise(unfollowed)
	for row, acceleration := range accelerations {
		if acceleration == (Vec3{}) {
			continue
		}
		edit, err := m.beginEdit(bodies.Trait[row].Slot)
		if err != nil {
			return err
		}
		bodies.Motion[row].Vel = bodies.Motion[row].Vel.AddScaled(acceleration, plan.Span)
		edit.End()
	}
	return nil
}

// takeInReports collects what finished passes found, and does their merges.
func (m *asyncMode) takeInReports(plan *physics.Plan) {
	run := m.run
	for _, found := range m.shared.Reports() {
		found.Hits = slices.DeleteFunc(found.Hits, func(hit Hit) bool { return !run.has(hit.A) || hit.B != 0 && !run.has(hit.B) })
		run.takeIn(&found.Outcome)
		for _, pair := range found.Merges {
			slotA, aliveA := run.bodies.Find(pair[0])
			slotB, aliveB := run.bodies.Find(pair[1])
			if aliveA && aliveB {
				run.stepper.Begin(plan)
				m.shared.EditPair(m.workers.settings.Sync, [2]int32{slotA, slotB}, func() { run.stepper.Merge(slotA, slotB) })
				run.takeIn(&run.stepper.Outcome)
			}
		}
	}
	slices.SortStableFunc(run.last.Hits, func(a, b Hit) int { return cmp.Compare(a.Time, b.Time) })
}

// leave moves the bodies up to the present, and takes them back from the workers.
func (m *asyncMode) leave(plan physics.Plan) {
	plan.Time, plan.Span = m.run.clock.now(), plan.Space.Dt
	m.shared.Finish(async.Orders{Plan: plan, Until: plan.Time})
	// No frame is left to hand the hits to, so they are only counted.
	for _, found := range m.shared.Reports() {
		m.run.takeIn(&physics.Outcome{Collisions: found.Collisions, WallHits: found.WallHits, Virial: found.Virial})
		m.run.walls.receive(found.Given)
	}
	m.workers.collisions.pass, m.workers.movement.pass = nil, nil
	m.run.cache.forget()
}

// refresh mirrors the bodies once in a frame.
func (m *asyncMode) refresh() {
	if !m.mirrored {
		m.shared.MirrorAll()
		m.mirrored = true
		m.run.cache.forget()
	}
}

func (m *asyncMode) refreshBody(slot int32) {
	if m.inForces {
		return
	}
	bodies := &m.run.bodies
	motion := &bodies.Motion[bodies.Row[slot]]
	before := motion.Pos
	m.shared.Mirror(slot)
	if motion.Pos != before {
		m.run.cache.finder.Place(bodies, slot)
	}
}

func (m *asyncMode) added(slot int32)       { m.shared.Add(slot, m.run.clock.now()) }
func (m *asyncMode) removed(id ID)          { m.shared.Remove(id) }
func (m *asyncMode) blockOf(slot int32) int { return m.shared.BlockOf(m.run.bodies.ID[slot]) }

func (m *asyncMode) beginEdit(slot int32) (async.Edit, error) {
	edit, err := m.shared.BeginEdit(m.workers.settings.Sync, slot)
	m.run.cache.finder.Place(&m.run.bodies, slot) // it has been mirrored anew
	return edit, err
}
