package sim

import (
	"slices"

	"rubble/engine/async"
	"rubble/engine/physics"
)

// lockstepMode is lockstep and inline mode. The main loop waits for each pass, so the run's bodies are always current.
type lockstepMode struct {
	run     *run
	workers *workers
}

func (lockstepMode) leave(physics.Plan)                  {}
func (lockstepMode) refresh()                            {}
func (lockstepMode) refreshBody(int32)                   {}
func (lockstepMode) added(int32)                         {}
func (lockstepMode) removed(ID)                          {}
func (lockstepMode) beginEdit(int32) (async.Edit, error) { return async.Edit{}, nil }
func (m lockstepMode) blockOf(slot int32) int            { return physics.BlockOf(m.run.bodies.Row[slot]) }

// step runs a frame's passes, and undoes them if they are stopped, or a force fails in a later part of a cut step.
func (m lockstepMode) step(plan physics.Plan) error {
	run, workers := m.run, m.workers
	plan.Undoable = plan.Stop != nil || len(plan.Forces)+len(plan.Potentials) > 0 || plan.Space.SelfGravity || run.bodies.MayAttract()
	if !plan.Undoable {
		return m.runPasses(plan)
	}
	tally, collisions, movement := run.tally, workers.collisions.throttle, workers.movement.throttle
	run.stepper.Checkpoint()
	frame := run.clock.frame
	err := m.runPasses(plan)
	if err != nil && run.clock.frame == frame {
		run.stepper.Undo()
		run.tally, workers.collisions.throttle, workers.movement.throttle = tally, collisions, movement
		run.last = physics.Outcome{}
	}
	return err
}

// runPasses runs the collision pass, then the movement pass, each if it is due.
func (m lockstepMode) runPasses(plan physics.Plan) error {
	clock, dt := &m.run.clock, plan.Space.Dt
	collide, move := m.workers.collisions.due(), m.workers.movement.due()
	plan.Time, plan.Span = clock.now()-clock.unmoved, clock.unmoved+dt
	plan.Swept = collide && move && plan.Collisions.Rule == Swept
	if collide && !plan.Swept {
		m.respondInPlace(plan)
	}
	if stopped(&plan) {
		return ErrStopped
	}
	if move {
		if err := m.advance(&plan); err != nil {
			return err
		}
		clock.unmoved = 0
	} else {
		clock.unmoved += dt
	}
	clock.tick(dt)
	return m.run.last.Err
}

// respondInPlace is a collision pass that changes only the velocities of bodies that touch now.
func (m lockstepMode) respondInPlace(plan physics.Plan) {
	plan.Span = 0
	m.run.stepper.Begin(&plan)
	var pairs [][2]int32
	m.workers.collisions.runPass(func(team physics.Team) {
		pairs = m.run.stepper.FindTouching(team)
		if !plan.Responses.Serial {
			m.run.stepper.RespondToTouching(pairs)
		}
	})
	if plan.Responses.Serial {
		m.run.stepper.RespondToTouching(pairs)
	}
	m.run.takeIn(&m.run.stepper.Outcome)
}

// advance moves the bodies over the plan's span. If that is swept, the collision worker does all but the last move.
// Forces and responses that call Lua run on the main loop.
func (m lockstepMode) advance(plan *physics.Plan) error {
	stepper := m.run.stepper
	stepper.Begin(plan)
	err := stepper.ApplyForces(physics.Alone{}, false)
	if err = orStopped(plan, err); err != nil {
		return err
	}
	resolveHere := (plan.Swept || plan.Walls != nil) && plan.Responses.Serial
	cutHere, fits := resolveHere || hasSerialForce(plan) || hasSerialPotential(plan), true
	findHits := func(team physics.Team) {
		if err = orStopped(plan, stepper.ApplyForces(team, true)); err != nil {
			return
		}
		fits = stepper.Settle()
		switch {
		case fits:
			stepper.Prepare(team)
			if !resolveHere {
				stepper.Resolve(team)
			}
		case !cutHere:
			err = stepper.Cut(team)
		}
	}
	if plan.Swept {
		m.workers.collisions.runPass(findHits)
	} else if cutHere {
		findHits(physics.Alone{})
	}
	switch {
	case err != nil:
	case !fits && cutHere:
		err = stepper.Cut(physics.Alone{})
	case resolveHere:
		stepper.Resolve(physics.Alone{})
	}
	if err = orStopped(plan, err); err == nil {
		m.workers.movement.runPass(func(team physics.Team) {
			if !plan.Swept && !cutHere {
				findHits(team)
			}
			if err = orStopped(plan, err); err == nil {
				stepper.Commit()
				stepper.Move(team)
			}
		})
	}
	m.run.takeIn(&stepper.Outcome)
	return err
}

func hasSerialForce(plan *physics.Plan) bool {
	return slices.ContainsFunc(plan.Forces, func(force Force) bool { return !force.Concurrent })
}
