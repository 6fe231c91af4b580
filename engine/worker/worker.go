package worker

import (
	"slices"
	"sync/atomic"
	"time"

	"rubble/engine/worker/lab"
	"rubble/engine/worker/osthread"
)

// Options says how a worker runs. To change them, replace the worker: an ordinary user can lower a thread's priority,
// but never raise it again.
type Options struct {
	Placement osthread.Placement
	Threads   int           // how many share each pass, the worker's own included
	Spin      time.Duration // how long an idle thread polls before it sleeps
	Fault     Fault
}

// Worker is a thread that sleeps until it is signalled, and then does one pass.
// Its methods belong to the goroutine that owns it, the main loop.
type Worker struct {
	Granted osthread.Grant // the priority and core that the OS gave the thread; set by Start

	role    *Role
	options Options
	pass    func(*Team)
	thread  *lab.Thread
	team    *Team

	wake, done *polledEvent
	stop       atomic.Bool
	toldToStop bool
	waitEdges  atomic.Uint64 // rises before and after each wait, so it is odd during one
	exited     chan struct{} // nil until the worker is started
}

// New returns a worker for a role, not yet running.
func New(role *Role, options Options, pass func(*Team)) *Worker {
	options = withIdleFault(options)
	w := &Worker{role: role, options: options, pass: pass, wake: newPolledEvent(options.Spin), done: newPolledEvent(options.Spin)}
	w.thread = role.lab.NewThread(role.track(0), &w.stop, role.Gate)
	return w
}

// Start starts the worker, unless it was started before. If it replaces another, that one is told to stop,
// and the new one waits for it, so that the main loop need not.
func (w *Worker) Start(replaces *Worker) {
	if w.exited != nil {
		return
	}
	team, refusals := newTeam(w.role, w.thread, &w.stop, w.options)
	w.exited, w.team = make(chan struct{}), team
	if replaces != nil {
		replaces.Stop()
	}
	w.Granted = osthread.Start(w.options.Placement, func() {
		defer close(w.exited)
		defer w.team.dismiss()
		if replaces != nil {
			replaces.joinAs("the replacement")
		}
		defer w.thread.Enter()()
		w.role.current.Store(w)
		if w.options.Fault == CheckBeforeReset {
			w.loopCheckingBeforeReset()
		} else {
			w.loop()
		}
	})
	for _, refusal := range refusals {
		if !slices.Contains(w.Granted.Refusals, refusal) {
			w.Granted.Refusals = append(w.Granted.Refusals, refusal)
		}
	}
}

// Threads returns how many share each pass of a started worker. That is fewer than Options.Threads
// if the OS limits the process.
func (w *Worker) Threads() int { return len(w.team.threads) }

// waitForSignal waits on the event, and records the wait for the timeline and the stats.
func (w *Worker) waitForSignal() {
	idle := w.thread.Mark(lab.Waiting)
	w.waitEdges.Add(1)
	w.wake.Wait(w.thread)
	w.waitEdges.Add(1)
	w.thread.Woken(time.Duration(w.role.signalledAt.Load()))
	w.thread.At(PointWait, 0, 0)
	if waited := w.thread.Mark(lab.Running) - idle; !w.stop.Load() {
		w.role.LastWait.Store(int64(waited))
	}
}

// doPass does nothing in a worker that is stopping, and counts only a pass that was not stopped.
func (w *Worker) doPass() {
	if w.stop.Load() {
		return
	}
	if w.thread.Logs() {
		w.thread.Log(0, "begins a pass")
	}
	start := w.role.beginPass()
	w.team.inPass.Store(true)
	w.thread.CatchPanic(func() { w.pass(w.team) })
	w.team.inPass.Store(false)
	if !w.stop.Load() {
		w.role.endPass(start)
		if w.thread.Logs() {
			w.thread.Log(0, "ends its pass")
		}
	}
}

// sleepsUnsignalled reports whether the worker is waiting and its event is clear. It reads waitEdges twice, to be sure
// that the worker did not wake in between.
func (w *Worker) sleepsUnsignalled() bool {
	edges := w.waitEdges.Load()
	return edges%2 == 1 && !w.wake.set.Load() && w.waitEdges.Load() == edges
}

// Serves reports whether the worker runs with these options, and has not been stopped.
func (w *Worker) Serves(options Options) bool {
	return w.options == withIdleFault(options) && !w.stop.Load()
}
