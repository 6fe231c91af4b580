package panels

import (
	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

var breakButton = widget.Button{Text: "Break the deadlock", On: true, Tip: "Let the watchdog replace the workers that wait for each other"}

// steppingHeight does not depend on where the workers stand, or the scene would jump at every step.
// Only async mode can be stepped: in the others the main loop would wait for a paused worker.
func steppingHeight(u ui, f *frame.Frame) float64 {
	if f.Threads.Mode != world.Async || !u.live() {
		return 0
	}
	return 2 * (widget.RowHeight + 2)
}

func layStepping(u ui, r canvas.Rect, f *frame.Frame) {
	if r.H <= 0 {
		return
	}
	for i, worker := range []struct {
		name, key string
		hold      frame.Hold
	}{{"collisions", "F5", f.Collisions.Hold}, {"movement", "F6", f.Movement.Hold}} {
		row := r.CutTop(widget.RowHeight+2).Inset(0, 2)
		step := widget.Button{Text: "Step " + worker.name, On: worker.hold.On, Tip: "Pause this worker, and take it to its next point (" + worker.key + ")"}
		if u.Button(row.CutLeft(116), step) {
			u.send(frame.AdvanceWorker{Worker: worker.name})
		}
		paused, paint := f.Collisions.Hold.On || f.Movement.Hold.On, widget.Muted
		if paused && i == 1 && u.RightButton(&row, widget.Button{Text: "Release", Tip: "Let both run freely (F7)"}) {
			ReleaseWorkers(u.send)
		}
		if f.Stepping.Deadlocked && i == 0 && u.RightButton(&row, breakButton) {
			u.send(frame.BreakDeadlock{})
		}
		if worker.hold.Blocked.For != "" {
			paint = widget.Alarm
		} else if worker.hold.On {
			paint = widget.Bright
		}
		row.CutLeft(gap)
		u.Label(row, widget.Left, worker.hold.Describe(), widget.Plain, paint)
	}
}

// ReleaseWorkers lets both workers run freely.
func ReleaseWorkers(send func(frame.Command)) {
	send(frame.ReleaseWorker{Worker: "collisions"})
	send(frame.ReleaseWorker{Worker: "movement"})
}
