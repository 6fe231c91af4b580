package sim

// admit returns the reason, if any, why a body cannot be stored. In a flat world it then puts the body in the plane.
func (s *Sim) admit(body *Body) error {
	err := s.run.bodies.Admit(body)
	if s.setup.Space.Flat {
		body.Flatten()
	}
	return err
}

// flattenBodies follows a change to a flat world. An edit can be refused by a worker that is paused by hand,
// so those are released.
func (s *Sim) flattenBodies() {
	s.Release(CollisionWorker)
	s.Release(MovementWorker)
	for id, alive := s.After(0); alive; id, alive = s.After(id) {
		_ = s.Edit(id, (*Body).Flatten) // the body is valid, and stays so
	}
}
