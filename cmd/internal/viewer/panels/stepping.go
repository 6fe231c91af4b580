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
	act := cmp.Or(nextActs[hold.Point], "is held")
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
// Only async mode can be stepped: in the others the main loop would wait for a held worker.
func (b *Board) steppingHeight() float64 {
	if b.Frame.Threads.Mode != world.Async || !b.live() {
		return 0
	}
	return 2 * (widget.RowHeight + 2)
}

func (b *Board) layStepping(r canvas.Rect) {
	if r.H <= 0 {
		return
	}
	f := b.Frame
	for i, worker := range []struct {
		name, key string
		hold      frame.Hold
	}{{"collisions", "F5", f.Collisions.Hold}, {"movement", "F6", f.Movement.Hold}} {
		row := r.CutTop(widget.RowHeight+2).Inset(0, 2)
		step := widget.Button{Text: "Step " + worker.name, On: worker.hold.On, Tip: "Hold this worker, and take it to its next point (" + worker.key + ")"}
		if b.Button(row.CutLeft(116), step) {
			b.host.Send(frame.AdvanceWorker{Worker: worker.name})
		}
		held, paint := f.Collisions.Hold.On || f.Movement.Hold.On, widget.Muted
		if held && i == 1 && b.RightButton(&row, widget.Button{Text: "Release", Tip: "Let both run freely (F7)"}) {
			b.ReleaseWorkers()
		}
		if worker.hold.Blocked.For != "" {
			paint = widget.Alarm
		} else if worker.hold.On {
			paint = widget.Bright
		}
		row.CutLeft(gap)
		b.Label(row, widget.Left, describeHold(worker.hold), widget.Plain, paint)
	}
}

// ReleaseWorkers lets both workers run freely.
func (b *Board) ReleaseWorkers() {
	b.host.Send(frame.ReleaseWorker{Worker: "collisions"})
	b.host.Send(frame.ReleaseWorker{Worker: "movement"})
}
