package sim

import (
	"time"

	"rubble/engine/physics"
	"rubble/engine/worker"
)

// lockstepSpin is how long a thread polls before it sleeps, where the next signal is likely to come at once.
const lockstepSpin = 50 * time.Microsecond

// role is the collision worker or the movement worker, whichever thread plays it now.
type role struct {
	name     string
	throttle worker.Throttle
	meter    *worker.Meter
	worker   *worker.Worker     // nil in inline mode
	job      func(physics.Team) // the next pass in lockstep
}

func newRole(name string) role { return role{name: name, meter: new(worker.Meter)} }

// startWorkers brings the threads in line with the settings. It waits for no pass.
func (s *Sim) startWorkers() {
	threads := s.settings.Threads
	switch threads.Mode {
	case Inline:
	case Lockstep:
		for r, setting := range s.roles {
			s.cast(r, setting, lockstepSpin, func(team *worker.Team) { r.job(team) })
		}
	case Async:
		if s.live == nil {
			s.live = newLiveWorld(&s.bodies, s.Time()-s.clock.unmoved)
			s.clock.unmoved = 0
		}
		s.cast(&s.collisions, threads.Collisions, 0, s.live.collide)
		s.cast(&s.movement, threads.Movement, 0, s.live.move)
	}
}

func (s *Sim) roles(yield func(*role, Worker) bool) {
	_ = yield(&s.collisions, s.settings.Threads.Collisions) && yield(&s.movement, s.settings.Threads.Movement)
}

// cast gives a role a new worker, unless the one that it has is as wanted.
func (s *Sim) cast(r *role, setting Worker, spin time.Duration, pass func(*worker.Team)) {
	options := worker.Options{
		Name: r.name, Threads: s.settings.Threads.TeamSize(), Spin: spin,
		Placement: worker.Placement{Priority: setting.Priority, CPU: max(setting.CPU, -1)},
	}
	if r.worker != nil && r.worker.Options() == options {
		return
	}
	next := worker.New(options, r.meter, pass)
	next.Start(r.worker)
	r.worker = next
	for _, refusal := range next.Granted().Refusals {
		s.notices = append(s.notices, "threads."+r.name+": "+refusal)
	}
}

// stopWorkers ends both workers in the classic order, and takes the bodies back from async mode.
func (s *Sim) stopWorkers() {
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

// runPass has the role's worker do a pass and waits for it. In inline mode it does the pass itself.
func (r *role) runPass(job func(physics.Team)) {
	if r.worker != nil {
		r.job = job
		r.worker.RunPass()
		return
	}
	r.meter.Signal()
	r.meter.Pass(func() bool {
		job(physics.Alone{})
		return true
	})
}
