package panels

import (
	"cmp"
	"fmt"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

var nextActs = map[frame.Point]string{
	frame.PointWait:        "waits for a signal, or is about to begin a pass",
	frame.PointLock:        "has one lock, and wants another",
	frame.PointRead:        "is about to read",
	frame.PointWriteBack:   "is about to write back",
	frame.PointHalfWritten: "has written x, but not yet y and z",
	frame.PointReset:       "is about to reset its event",
	frame.PointCheckStop:   "is about to check the stop flag",
}

// describeHold tells where a worker stands.
func describeHold(hold frame.Hold) string {
	act := cmp.Or(nextActs[hold.Point], "is paused")
	switch a, b := hold.Bodies[0], hold.Bodies[1]; {
	case !hold.On:
		return "runs freely"
	case hold.Blocked.For != "":
		return fmt.Sprintf("waits for %s from %s", hold.Blocked.For, hold.Blocked.From)
	case b != 0:
		return fmt.Sprintf("%s: bodies %d and %d", act, a, b)
	case a != 0:
		return fmt.Sprintf("%s: body %d", act, a)
	}
	return act
}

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
		if worker.hold.Blocked.For != "" {
			paint = widget.Alarm
		} else if worker.hold.On {
			paint = widget.Bright
		}
		row.CutLeft(gap)
		u.Label(row, widget.Left, describeHold(worker.hold), widget.Plain, paint)
	}
}

// ReleaseWorkers lets both workers run freely.
func ReleaseWorkers(send func(frame.Command)) {
	send(frame.ReleaseWorker{Worker: "collisions"})
	send(frame.ReleaseWorker{Worker: "movement"})
}
