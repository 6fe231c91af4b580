package worker

import (
	"sync/atomic"
	"time"
)

// Options says how a worker runs. To change them, replace the worker: an ordinary user can lower a thread's priority,
// but never raise it again.
type Options struct {
	Name      string
	Placement Placement
	Threads   int           // how many share each pass, the worker's own included
	Spin      time.Duration // how long an idle thread polls before it sleeps
}

// Worker is a thread that sleeps until it is signalled, and then does one pass.
// Its methods belong to the goroutine that owns it, the main loop.
type Worker struct {
	options Options
	pass    func(*Team)
	meter   *Meter

	stop    atomic.Bool
	wake    *Event
	done    *Event
	exited  chan struct{} // nil until the worker is started
	granted Grant
}

// New returns a worker that is not yet running. It counts its signals and passes on meter.
func New(options Options, meter *Meter, pass func(*Team)) *Worker {
	return &Worker{options: options, pass: pass, meter: meter, wake: NewEvent(), done: NewEvent()}
}

// Start starts the worker, unless it was started before. If it replaces another, that one is told to stop,
// and the new one waits for it, so that the main loop need not.
func (w *Worker) Start(replaces *Worker) {
	if w.exited != nil {
		return
	}
	w.exited = make(chan struct{})
	team := newTeam(w.options, &w.stop)
	if replaces != nil {
		replaces.Stop()
	}
	w.granted = startThread(w.options.Placement, func() {
		defer close(w.exited)
		defer team.dismiss()
		if replaces != nil {
			replaces.Join()
		}
		w.loop(team)
	})
}

// loop is the classic worker: wait, pass, reset, read the stop flag.
func (w *Worker) loop(team *Team) {
	for {
		idle := time.Now()
		w.wake.Wait(w.options.Spin)
		w.meter.waited(time.Since(idle))
		if !w.stop.Load() {
			w.meter.Pass(func() bool {
				w.pass(team)
				return !w.stop.Load()
			})
		}
		// A signal that came during the pass is wiped out here.
		w.wake.Reset()
		// Only after the reset, or that could wipe out the next signal of a main loop that waits for each pass.
		w.done.Set()
		// Only after the reset too: read before it, a Stop in between would lose its signal and the worker sleep for ever.
		if w.stop.Load() {
			return
		}
	}
}

// Signal asks for a pass and does not wait. If one is under way, the signal is lost.
func (w *Worker) Signal() {
	w.meter.Signal()
	w.wake.Set()
}

// RunPass asks for a pass and waits until it is done. It must not be mixed with Signal.
func (w *Worker) RunPass() {
	w.done.Reset()
	w.Signal()
	w.done.Wait(w.options.Spin)
}

// Stop tells the worker to end. The flag comes first: woken before it was set, the worker could go back to sleep.
func (w *Worker) Stop() {
	w.stop.Store(true)
	w.wake.Set()
}

// Join waits until a stopped worker and its helpers have ended.
func (w *Worker) Join() {
	if w.exited != nil {
		<-w.exited
	}
}

// Options returns what the worker was asked to be.
func (w *Worker) Options() Options { return w.options }

// Granted returns what the OS made of the worker's placement.
func (w *Worker) Granted() Grant { return w.granted }
