package worker

import (
	"time"

	"rubble/engine/worker/lab"
)

// Stop tells the worker to end. The flag is atomic, so the worker's thread is sure to see it. It is set before the
// event, since a worker that woke and found no flag would go back to sleep.
func (w *Worker) Stop() {
	if w.toldToStop {
		return
	}
	w.toldToStop = true
	if w.options.Fault == SignalFirst {
		w.stopSignallingFirst()
		return
	}
	w.stop.Store(true)
	w.wake.Set()
}

// Join waits until a stopped worker and its helpers have ended.
func (w *Worker) Join() { w.joinAs(w.role.lab.Main.Name) }

// joinAs waits for a stopped worker. A worker that sleeps with no signal by then would never end, as nobody is left to
// signal it. Only a fault leads there, and it is reported as a deadlock and mended.
func (w *Worker) joinAs(joiner string) {
	for w.exited != nil {
		select {
		case <-w.exited:
			return
		case <-time.After(5 * time.Millisecond):
		}
		if w.sleepsUnsignalled() {
			w.role.lab.ReportDeadlock(
				lab.Wait{Thread: joiner, For: "an exit", From: w.role.Name},
				lab.Wait{Thread: w.role.Name, For: "a signal", From: joiner},
			)
			w.wake.Set()
		}
	}
}
