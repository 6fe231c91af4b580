package sim

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"rubble/engine/async"
	"rubble/engine/physics"
	"rubble/engine/worker"
)

// lockstepSpin is how long a thread polls before it sleeps, where the next signal is likely to come at once.
const lockstepSpin = 50 * time.Microsecond

// role is the collision worker or the movement worker, whichever thread plays it now.
type role struct {
	*worker.Role
	throttle worker.Throttle
	worker   *worker.Worker                      // nil in inline mode
	job      *atomic.Pointer[func(physics.Team)] // that worker's next pass in lockstep
	refusals []string                            // that the user has been told of
	before   worker.Reading                      // at the last Reset
}

// startWorkers brings the threads in line with the settings, and replaces those that the watchdog has stopped.
// It waits for no pass.
func (s *Sim) startWorkers() {
	threads := s.settings.Threads
	switch threads.Mode {
	case Inline:
	case Lockstep:
		for r, setting := range s.roles {
			// A job is done once, by the worker that it is meant for, whatever a fault makes of the signals.
			job := new(atomic.Pointer[func(physics.Team)])
			pass := func(team *worker.Team) {
				if taken := job.Swap(nil); taken != nil {
					(*taken)(team)
				}
			}
			if s.cast(r, setting, lockstepSpin, pass) {
				r.job = job
			}
		}
	case Async:
		if s.live == nil {
			s.live, s.mirrored = async.New(&s.bodies, s.Time()-s.clock.unmoved, s.lab.Main, &s.races), false
			s.clock.unmoved = 0
		}
		s.cast(&s.collisions, threads.Collisions, 0, s.live.Collide)
		s.cast(&s.movement, threads.Movement, 0, s.live.Move)
	}
}

func (s *Sim) roles(yield func(*role, Worker) bool) {
	_ = yield(&s.collisions, s.settings.Threads.Collisions) && yield(&s.movement, s.settings.Threads.Movement)
}

// cast gives a role a new worker, unless the one that it has is as wanted, and reports whether it did.
func (s *Sim) cast(r *role, setting Worker, spin time.Duration, pass func(*worker.Team)) bool {
	options := worker.Options{
		Threads: s.settings.Threads.TeamSize(), Spin: spin, Fault: s.settings.Threads.Fault,
		Placement: worker.Placement{Priority: setting.Priority, CPU: max(setting.CPU, -1)},
	}
	if r.worker != nil && r.worker.Serves(options) {
		return false
	}
	next := worker.New(r.Role, options, pass)
	next.Start(r.worker)
	for _, refusal := range next.Granted().Refusals {
		if !slices.Contains(r.refusals, refusal) {
			s.notices = append(s.notices, "threads."+r.Name()+": "+refusal)
		}
	}
	r.worker, r.refusals = next, next.Granted().Refusals
	return true
}

// stopWorkers ends both workers in the classic order, and takes the bodies back from async mode.
func (s *Sim) stopWorkers() {
	for r := range s.roles {
		r.SetHeld(false)
	}
	for _, r := range [...]*role{&s.movement, &s.collisions} {
		if r.worker != nil {
			r.worker.Stop()
			r.worker.Join()
			r.worker = nil
		}
	}
	if s.live != nil {
		s.leaveAsync()
	}
}

// recover tells of new deadlocks, and replaces the workers that were stopped to break them.
func (s *Sim) recover() {
	const toldInFull = 3
	_, count, latest := s.lab.Troubles()
	if count == s.deadlocksSeen {
		return
	}
	if s.deadlocksTold++; s.deadlocksTold <= toldInFull {
		notice := fmt.Sprintf("deadlock: %s. The watchdog broke it", latest)
		if s.deadlocksTold == toldInFull {
			notice += ", and will only count any more"
		}
		s.notices = append(s.notices, notice)
	}
	if s.deadlocksSeen = count; !s.closed {
		s.startWorkers()
	}
}

// runPass has the role's worker do a pass and waits for it. In inline mode it does the pass itself.
func (r *role) runPass(job func(physics.Team)) {
	if r.worker == nil {
		r.PassInline(func(team *worker.Team) { job(team) })
		return
	}
	r.job.Store(&job)
	r.worker.RunPass()
}
