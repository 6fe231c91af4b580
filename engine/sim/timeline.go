package sim

import "time"

// Now returns the real time since New, on the clock of the timeline.
func (s *Sim) Now() time.Duration { return s.lab.Now() }

// MarkIdle notes in the timeline that the main loop starts or ends a sleep between frames.
func (s *Sim) MarkIdle(idle bool) { s.lab.MarkIdle(idle) }

// Timeline overwrites lanes with what each thread has done since a time: the main loop's first, then each worker's with
// its helpers'. A lane keeps its last 8,192 marks, whose times rise strictly. It takes no lock.
func (s *Sim) Timeline(lanes []Lane, since time.Duration) []Lane {
	lanes = s.lab.MainLane(lanes[:0], since)
	for r := range s.roles {
		lanes = r.Lanes(lanes, s.threadsOf(r), since)
	}
	return lanes
}

func (s *Sim) threadsOf(r *role) int {
	if r.worker == nil {
		return 0
	}
	return s.settings.Threads.TeamSize()
}

// LatestDeadlock returns the last deadlock or hung join that the watchdog broke. It has no Waits if there was none.
func (s *Sim) LatestDeadlock() Deadlock {
	if _, count, latest := s.lab.Troubles(); count > s.racesBefore.Deadlocks {
		return latest
	}
	return Deadlock{}
}
