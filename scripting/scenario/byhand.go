package scenario

import (
	"time"

	"rubble/engine/sim"
)

// refusalShown is how long the screen tells why a key did nothing.
const refusalShown = 5 * time.Second

// refusal is why a worker could not be stepped by key.
type refusal struct {
	text  string
	until time.Time
}

// stepped takes what holding or advancing a worker returned. A key that cannot work is no error of the run.
func (s *Scenario) stepped(_ sim.Hold, err error) {
	if err == nil {
		s.refusal = refusal{}
		return
	}
	if err.Error() != s.refusal.text {
		s.notice(err.Error())
	}
	s.refusal = refusal{err.Error(), time.Now().Add(refusalShown)}
}

func (r refusal) appendTo(lines []string) []string {
	if r.text != "" && time.Now().Before(r.until) {
		return append(lines, r.text)
	}
	return lines
}

func (s *Scenario) releaseWorkers() {
	s.sim.Release(sim.CollisionWorker)
	s.sim.Release(sim.MovementWorker)
}
