package sim

import (
	"slices"
	"time"

	"rubble/engine/physics"
	"rubble/engine/physics/geom"
)

// fewestShared is the number of bodies from which on it pays to wake the workers.
const fewestShared = 256

// onWorkers runs a job between steps as a pass of the movement worker. In async mode that worker is busy.
func (s *Sim) onWorkers(job func(physics.Team)) {
	if s.Len() < fewestShared || s.closed || s.setup.Threads.Mode == Async {
		job(physics.Alone{})
		return
	}
	s.workers.movement.runPass(job)
}

// View returns the bodies as they are now, for the jobs of Share to read. It holds until they change.
func (s internals) View() *physics.View {
	box := geom.NewBox(s.setup.Space)
	s.run.cache.view.Reset(s.current(), &box, 0)
	return &s.run.cache.view
}

// Share has the workers run job once for each block, several at once. Job must not call the Sim. Now and then Share asks
// stopped, on the calling goroutine, and returns ErrStopped if that says so.
func (s internals) Share(blocks int, job func(block int), stopped func() bool) error {
	const turn = 50 * time.Millisecond
	for done := make([]bool, blocks); slices.Contains(done, false); {
		if stopped() {
			return ErrStopped
		}
		s.onWorkers(func(team physics.Team) {
			first, began := slices.Index(done, false), time.Now()
			team.Run(blocks, func(block int) {
				if !done[block] && (block == first || time.Since(began) < turn) {
					job(block)
					done[block] = true
				}
			})
		})
		if crash := s.workers.lab.Crash(); crash != nil {
			return crash
		}
	}
	return nil
}
