package worker

import (
	"sync/atomic"
	"time"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// Options says how a worker runs. To change them, replace the worker: an ordinary user can lower a thread's priority,
// but never raise it again.
type Options struct {
	Placement Placement
	Threads   int           // how many share each pass, the worker's own included
	Spin      time.Duration // how long an idle thread polls before it sleeps
	Fault     world.Fault   // see faults.go
}

// Worker is a thread that sleeps until it is signalled, and then does one pass.
// Its methods belong to the goroutine that owns it, the main loop.
type Worker struct {
	role    *Role
	options Options
	pass    func(*Team)
	thread  *Thread

	stop    atomic.Bool
	wake    *Event
	done    *Event
	naps    atomic.Uint64 // rises on each side of the wait, so it is odd during one
	exited  chan struct{} // nil until the worker is started
	granted Grant
	told    bool // to stop
}

// New returns a worker for a role, not yet running.
func New(role *Role, options Options, pass func(*Team)) *Worker {
	w := &Worker{role: role, options: withIdleFault(options), pass: pass, wake: NewEvent(), done: NewEvent()}
	w.thread = role.newThread(0, &w.stop)
	return w
}

// Start starts the worker, unless it was started before. If it replaces another, that one is told to stop,
// and the new one waits for it, so that the main loop need not.
func (w *Worker) Start(replaces *Worker) {
	if w.exited != nil {
		return
	}
	w.exited = make(chan struct{})
	team := newTeam(w)
	if replaces != nil {
		replaces.Stop()
	}
	w.granted = startThread(w.options.Placement, func() {
		defer close(w.exited)
		defer team.dismiss()
		if replaces != nil {
			replaces.joinAs("the replacement")
		}
		defer w.thread.enter()()
		w.role.current.Store(w)
		if w.options.Fault == world.CheckBeforeReset {
			w.loopCheckingBeforeReset(team)
		} else {
			w.loop(team)
		}
	})
}

// loop is the classic worker: wait, pass, reset, read the stop flag. At only matters while it is stepped by hand.
func (w *Worker) loop(team *Team) {
	for {
		w.waitAndPass(team)

		// A signal that came during the pass is wiped out here.
		w.thread.At(frame.PointReset, 0, 0)
		w.wake.Reset()
		// Only after the reset, or that could wipe out the next signal of a main loop that waits for each pass.
		w.done.Set()

		// Only after the reset too: read before it, a Stop in between would lose its signal and the worker sleep for ever.
		w.thread.At(frame.PointCheckStop, 0, 0)
		if w.stop.Load() {
			return
		}
	}
}

func (w *Worker) waitAndPass(team *Team) {
	idle := w.thread.mark(frame.Waiting)
	w.naps.Add(1)
	w.wake.Wait(w.options.Spin)
	w.naps.Add(1)
	w.thread.At(frame.PointWait, 0, 0)
	start := w.thread.mark(frame.Running)
	if w.stop.Load() {
		return
	}
	w.role.beginPass(start - idle)
	team.inPass.Store(true)
	w.thread.shielded(func() { w.pass(team) })
	team.inPass.Store(false)
	if !w.stop.Load() {
		w.role.endPass(w.role.lab.Now() - start)
	}
}

// Signal asks for a pass and does not wait. If one is under way, the signal is lost.
func (w *Worker) Signal() {
	w.role.signals.Add(1)
	at := w.role.lab.Now()
	w.role.signalled(at, w.wake.Set())
}

// RunPass asks for a pass and waits until it is done. It must not be mixed with Signal.
func (w *Worker) RunPass() {
	main := w.role.lab.Main
	w.done.Reset()
	main.mark(frame.Waiting)
	w.Signal()
	w.done.Wait(w.options.Spin)
	main.mark(frame.Running)
}

// Stop tells the worker to end. The flag comes first: woken before it was set, the worker could go back to sleep.
func (w *Worker) Stop() {
	if w.told {
		return
	}
	w.told = true
	if w.options.Fault == world.SignalFirst {
		w.stopSignallingFirst()
		return
	}
	w.stop.Store(true)
	w.wake.Set()
}

// Join waits until a stopped worker and its helpers have ended.
func (w *Worker) Join() { w.joinAs(w.role.lab.Main.name) }

// Serves reports whether the worker runs with these options, and has not been stopped.
func (w *Worker) Serves(options Options) bool {
	return w.options == withIdleFault(options) && !w.stop.Load()
}

// Granted returns what the OS made of the worker's placement.
func (w *Worker) Granted() Grant { return w.granted }
