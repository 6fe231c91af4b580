package sim

import "rubble/engine/physics"

// stepInOrder is a frame in lockstep or inline mode: the collision pass, then the movement pass, each if it is due.
func (s *Sim) stepInOrder() error {
	threads, dt := s.settings.Threads, s.settings.Space.Dt
	collide, move := s.collisions.throttle.Due(threads.Collisions.Skip), s.movement.throttle.Due(threads.Movement.Skip)
	plan := s.plan(s.Time()-s.clock.unmoved, s.clock.unmoved+dt)
	plan.Swept = collide && move && plan.Collisions.Rule == Swept
	if collide && !plan.Swept {
		s.respondInPlace(plan)
	}
	if move {
		if err := s.advance(&plan); err != nil {
			return err
		}
		s.clock.unmoved = 0
	} else {
		s.clock.unmoved += dt
	}
	s.clock.tick(dt)
	return s.last.Err
}

// respondInPlace is a collision pass that changes only the velocities of bodies that touch now.
func (s *Sim) respondInPlace(plan physics.Plan) {
	plan.Span = 0
	s.stepper.Begin(&plan)
	var pairs [][2]int32
	s.collisions.runPass(func(team physics.Team) {
		if pairs = s.stepper.FindTouching(team, notStopped); !s.responses.Serial {
			s.stepper.RespondToTouching(pairs)
		}
	})
	if s.responses.Serial {
		s.stepper.RespondToTouching(pairs)
	}
	s.takeIn(&s.stepper.Outcome)
}

// advance moves the bodies over the plan's span. If that is swept, the collision worker does all but the last move.
// What must not run on a worker runs here.
func (s *Sim) advance(plan *physics.Plan) error {
	stepper := s.stepper
	stepper.Begin(plan)
	err := stepper.ApplyForces(physics.Alone{}, false)
	if err != nil {
		return err
	}
	resolveHere := plan.Swept && s.responses.Serial
	findHits := func(team physics.Team) {
		if err = stepper.ApplyForces(team, true); err != nil {
			return
		}
		if stepper.Prepare(team); !resolveHere {
			stepper.Resolve(team)
		}
	}
	if plan.Swept {
		if s.collisions.runPass(findHits); err != nil {
			return err
		}
	}
	if resolveHere {
		stepper.Resolve(physics.Alone{})
	}
	s.movement.runPass(func(team physics.Team) {
		if !plan.Swept {
			findHits(team)
		}
		if err == nil {
			stepper.Move(team)
		}
	})
	s.takeIn(&stepper.Outcome)
	return err
}
