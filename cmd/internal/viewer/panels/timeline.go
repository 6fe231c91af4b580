package panels

import (
	"math"
	"slices"
	"time"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

const (
	usualSpan    = 500 * time.Millisecond
	shortestSpan = 20 * time.Microsecond
	axisHeight   = 18.0
)

// timeline shows what the threads did. The time on show is span long, and ends back before the end of the lanes.
type timeline struct {
	span, back time.Duration
	frozen     bool
	kept       *laneSnapshot // in place of the frame's, while frozen or paused
	grabbed    float64       // where a drag last was
}

type laneSnapshot struct {
	lanes    []frame.Lane
	now      time.Duration
	progress progress
}

// progress is what can change in a paused run.
type progress struct {
	number               uint64
	collisions, movement frame.Hold
	stepped              int
	held                 bool
}

func progressOf(f *frame.Frame) progress {
	return progress{f.Number, f.Collisions.Hold, f.Movement.Hold, f.Stepping.Done, f.Stepping.Held}
}

func snapshot(f *frame.Frame) *laneSnapshot {
	lanes := slices.Clone(f.Timeline)
	for i, lane := range lanes {
		lanes[i].Marks, lanes[i].Signals = slices.Clone(lane.Marks), slices.Clone(lane.Signals)
		lanes[i].OffCPU = slices.Clone(lane.OffCPU)
	}
	return &laneSnapshot{lanes, f.Now, progressOf(f)}
}

// shown returns the lanes to draw. Those of a paused run stay as they were when it stopped.
func (t *timeline) shown(f *frame.Frame) laneSnapshot {
	switch {
	case !t.frozen && !f.Paused:
		t.kept, t.back = nil, 0
		return laneSnapshot{lanes: f.Timeline, now: f.Now}
	case t.kept == nil, !t.frozen && t.kept.progress != progressOf(f):
		t.kept = snapshot(f)
	}
	return *t.kept
}

// zoom multiplies the span. The moment at a share of the width from the right edge stays where it is.
func (t *timeline) zoom(factor, share float64) {
	span := min(max(time.Duration(float64(t.span)*factor), shortestSpan), frame.TimelineSpan)
	moved := time.Duration(share * float64(t.span-span))
	t.span = span
	t.pan(moved)
}

func (t *timeline) pan(by time.Duration) { t.back = min(max(t.back+by, 0), frame.TimelineSpan-t.span) }

func (t *timeline) toggleFrozen() { t.frozen = !t.frozen }

func laneHeight(lanes int) float64 { return min(max(120/float64(max(lanes, 1)), 16), 26) }

func (t *timeline) height(u ui, width float64, f *frame.Frame) float64 {
	lanes := len(t.shown(f).lanes)
	return dockHeadingHeight + 6 + float64(lanes)*laneHeight(lanes) + axisHeight + keyHeight(u, width) + steppingHeight(u, f) + 4
}

func (t *timeline) lay(u ui, heading, r canvas.Rect, f *frame.Frame) {
	if u.live() {
		heading.CutRight(6)
		if u.RightButton(&heading, widget.Button{Text: "+", Tip: "Zoom in, or scroll over the lanes"}) {
			t.zoom(0.5, 0)
		}
		if u.RightButton(&heading, widget.Button{Text: "−", Tip: "Zoom out"}) {
			t.zoom(2, 0)
		}
		if u.RightButton(&heading, widget.Button{Text: "Freeze", On: t.frozen, Tip: "Keep the last two seconds, while the run goes on (F8). Drag to move along them"}) {
			t.toggleFrozen()
		}
	}
	r.CutTop(6)
	r.CutBottom(4)
	layStepping(u, r.CutBottom(steppingHeight(u, f)).Inset(padding, 0), f)
	layKey(u, new(r.CutBottom(keyHeight(u, r.W)).Inset(padding, 0)))

	axis, lanes := r.CutBottom(axisHeight), t.shown(f).lanes
	names := 60.0
	for _, lane := range lanes {
		names = max(names, min(u.Width(lane.Name, widget.Plain)+13*float64(min(lane.Color, 1)), r.W/4))
	}
	tracks := canvas.Rect{X: r.X + padding + names + gap, Y: r.Y, W: max(r.W-2*padding-names-gap-40, 1), H: r.H}
	t.steer(u, tracks)
	shown := t.shown(f)
	view := timeAxis{from: shown.now - t.back - t.span, span: t.span, x: tracks.X, width: tracks.W}
	u.Scroll("lanes", r, func(room *canvas.Rect) {
		for i := range shown.lanes {
			layLane(u, room.CutTop(laneHeight(len(shown.lanes))).Inset(padding, 0), &shown.lanes[i], view, shown.now)
		}
	})
	if deadlock := f.Deadlock; len(deadlock.Waits) > 0 && view.holds(deadlock.At) {
		u.Fill(canvas.Rect{X: view.at(deadlock.At) - 1, Y: r.Y - 4, W: 2, H: r.H + 4}, widget.Rose)
	}
	t.layAxis(u, axis.Inset(padding, 0), view)
}

func (t *timeline) steer(u ui, tracks canvas.Rect) {
	if notches := u.Wheel(tracks); notches != 0 {
		t.zoom(math.Pow(0.75, notches), (tracks.Right()-u.Pointer.X)/tracks.W)
	}
	held, began := u.Drag("timeline", tracks)
	if began {
		t.frozen = true
	} else if held {
		t.pan(time.Duration((u.Pointer.X - t.grabbed) / tracks.W * float64(t.span)))
	}
	t.grabbed = u.Pointer.X
}

// layAxis counts back from the end of the lanes.
func (t *timeline) layAxis(u ui, row canvas.Rect, view timeAxis) {
	ms := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	u.Label(row, widget.Left, "ms ago", widget.Small, widget.Muted)
	u.Label(row, widget.Right, "CPU", widget.Small, widget.Muted)
	for _, mark := range (widget.Axis{From: ms(t.back), To: ms(t.back + view.span)}).Marks(view.width / 70) {
		x := view.x + (1-mark.Share)*view.width
		u.Fill(canvas.Rect{X: x - 0.5, Y: row.Y - 1, W: 1, H: 3}, widget.Muted)
		u.Label(canvas.Rect{X: x - 35, Y: row.Y + 1, W: 70, H: row.H}, widget.Center, mark.Label, widget.Small, widget.Muted)
	}
}
