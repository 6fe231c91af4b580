package sim

import (
	"slices"
	"sync/atomic"
	"time"

	"rubble/engine/frame"
	"rubble/engine/physics"
	"rubble/engine/worker"
	"rubble/engine/worker/osthread"
)

// lockstepSpin is how long a thread polls before it sleeps, where the next signal is likely to come at once.
const lockstepSpin = 50 * time.Microsecond

// role is the collision worker or the movement worker, whichever thread plays it now.
type role struct {
	*worker.Role
	setting  Worker
	throttle worker.Throttle
	worker   *worker.Worker // nil in inline mode
	teamSize int            // 0 without a worker
	refusals []string       // of the OS, which the user has been told of

	pass func(*worker.Team)                  // what every signal asks for, in async mode
	job  *atomic.Pointer[func(physics.Team)] // what the next one asks for, in lockstep
}

func (r *role) due() bool { return r.throttle.Due(r.setting.Skip) }

// start gives the role a new worker, unless the one that it has is as wanted. It returns what the OS newly refuses.
func (r *role) start(threads Threads) (refusals []string) {
	options := worker.Options{
		Threads: threads.TeamSize(), Fault: worker.Fault(threads.Fault),
		Placement: osthread.Placement{Priority: r.setting.Priority, CPU: max(r.setting.CPU, -1)},
	}
	if r.pass == nil {
		options.Spin = lockstepSpin
	}
	if r.worker != nil && r.worker.Serves(options) {
		return nil
	}
	pass := r.pass
	if pass == nil {
		pass = r.newJobTaker()
	}
	next, known := worker.New(r.Role, options, pass), r.refusals
	next.Start(r.worker)
	r.worker, r.teamSize, r.refusals = next, next.Threads(), next.Granted.Refusals
	return slices.DeleteFunc(slices.Clone(r.refusals), func(refusal string) bool { return slices.Contains(known, refusal) })
}

// newJobTaker returns the pass of a lockstep worker. Each worker has a job pointer of its own, so a job is done once,
// by the worker that it is meant for, whatever a fault makes of the signals.
func (r *role) newJobTaker() func(*worker.Team) {
	job := new(atomic.Pointer[func(physics.Team)])
	r.job = job
	return func(team *worker.Team) {
		if taken := job.Swap(nil); taken != nil {
			(*taken)(team)
		}
	}
}

func (r *role) stop() {
	if r.worker != nil {
		r.worker.Stop()
		r.worker.Join()
		r.worker, r.teamSize = nil, 0
	}
}

// runPass has the worker do a pass and waits for it. In inline mode it does the pass itself.
func (r *role) runPass(job func(physics.Team)) {
	if r.worker == nil {
		r.PassInline(func(team *worker.Team) { job(team) })
		return
	}
	r.job.Store(&job)
	r.worker.RunPass()
}

// hold returns where a paused worker is.
func (r *role) hold() Hold {
	at, _ := r.Locate()
	return Hold{On: r.Gate.Closed(), Point: at.Point, Bodies: [2]ID{ID(at.Subjects[0]), ID(at.Subjects[1])}, Blocked: at.Blocked}
}

func (r *role) status() frame.WorkerStatus {
	return frame.WorkerStatus{
		Signals: r.Signals.Load(), Passes: r.Passes.Load(), LostSignals: r.Lost.Load(),
		PassMs: milliseconds(time.Duration(r.LastPass.Load())), Hold: r.hold(),
	}
}

func (r *role) stats() WorkerStats {
	status := r.status()
	stats := WorkerStats{
		Signals: status.Signals, Passes: status.Passes, LostSignals: status.LostSignals, PassMs: status.PassMs, Hold: status.Hold,
		PairTests: r.LastCount.Load(), WaitMs: milliseconds(time.Duration(r.LastWait.Load())), CPU: -1,
	}
	if r.worker != nil {
		stats.Priority, stats.CPU = r.worker.Granted.Priority, r.worker.Granted.CPU
	}
	for i, track := range r.Tracks {
		busy, cpu := track.Times()
		stats.CPUMs += milliseconds(cpu) // of those that have left too, or the total would jump with the team's size
		if i < r.teamSize {
			stats.Threads = append(stats.Threads, ThreadTimes{track.Name, milliseconds(busy), milliseconds(cpu)})
		}
	}
	return stats
}
