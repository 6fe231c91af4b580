package worker

import "rubble/engine/worker/lab"

// The points of the loop. They matter only while a student steps the worker by hand.
const (
	PointWait      lab.Point = "wait" // asleep, or woken and about to begin
	PointReset     lab.Point = "reset"
	PointCheckStop lab.Point = "check_stop"
)

// loop is the classic worker: wait for the event, do one pass, reset the event, read the stop flag.
func (w *Worker) loop() {
	for {
		w.waitForSignal()
		w.doPass()

		// A signal that came during the pass is wiped out here.
		w.thread.At(PointReset, 0, 0)
		w.wake.Reset()

		// The worker says that it is done only after the reset. A main loop that waits for each pass signals again
		// at once, and a later reset would wipe that signal out.
		w.done.Set()

		// The stop flag, too, is read after the reset. If it were read before, a Stop that came in between would lose
		// its signal, and the worker would sleep for ever.
		w.thread.At(PointCheckStop, 0, 0)
		if w.stop.Load() {
			return
		}
	}
}

// Signal asks for a pass and does not wait. If one is under way, the signal is lost.
func (w *Worker) Signal() {
	at := w.role.lab.Now()
	w.role.noteSignal(at, w.wake.Set())
}

// RunPass asks for a pass and waits until it is done. It must not be mixed with Signal.
func (w *Worker) RunPass() {
	main := w.role.lab.Main
	w.done.Reset()
	main.Mark(lab.Waiting)
	// No pass is under way, so the signal is heard. It is noted first, as the pass may read the timeline.
	w.role.noteSignal(w.role.lab.Now(), true)
	w.wake.Set()
	w.done.Wait(main)
	main.Mark(lab.Running)
}
