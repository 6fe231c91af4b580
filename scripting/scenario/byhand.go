package scenario

import "rubble/engine/sim"

// stepped takes what holding or advancing a worker returned. A key that cannot work is no error of the run.
func (s *Scenario) stepped(_ sim.Hold, err error) {
	switch {
	case err == nil:
		s.stepRefusal = ""
	case err.Error() == s.stepRefusal: // once is enough for the terminal
		s.refuse(err)
	default:
		s.stepRefusal = err.Error()
		s.notice(s.stepRefusal)
	}
}

func (s *Scenario) releaseWorkers() {
	s.sim.Release(sim.CollisionWorker)
	s.sim.Release(sim.MovementWorker)
}
