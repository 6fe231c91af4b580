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
	// keyWidth is the width of dock from which the key to the colours fits in its heading.
	keyWidth   = 760
	axisHeight = 18.0
)

// timeline is the stretch of time on show: span long, and ending back before the lanes do.
type timeline struct {
	span, back time.Duration
	frozen     bool
	kept       *recording // in place of the frame's, while frozen or paused
	grabbed    float64    // where a drag last was
}

type recording struct {
	lanes []frame.Lane
	now   time.Duration
	stood standing
}

// standing is what can change in a paused run.
type standing struct {
	number               uint64
	collisions, movement frame.Hold
}

func standingOf(f *frame.Frame) standing {
	return standing{f.Number, f.Collisions.Hold, f.Movement.Hold}
}

func record(f *frame.Frame) *recording {
	lanes := slices.Clone(f.Timeline)
	for i, lane := range lanes {
		lanes[i].Marks, lanes[i].Signals = slices.Clone(lane.Marks), slices.Clone(lane.Signals)
	}
	return &recording{lanes, f.Now, standingOf(f)}
}

// shown returns the lanes to draw. Those of a paused run stay as they were when it stopped.
func (t *timeline) shown(f *frame.Frame) recording {
	switch {
	case !t.frozen && !f.Paused:
		t.kept, t.back = nil, 0
		return recording{lanes: f.Timeline, now: f.Now}
	case t.kept == nil, !t.frozen && t.kept.stood != standingOf(f):
		t.kept = record(f)
	}
	return *t.kept
}

// zoom keeps the time still that lies a share of the way from the right edge.
func (t *timeline) zoom(factor, share float64) {
	span := min(max(time.Duration(float64(t.span)*factor), shortestSpan), frame.TimelineSpan)
	moved := time.Duration(share * float64(t.span-span))
	t.span = span
	t.pan(moved)
}

func (t *timeline) pan(by time.Duration) { t.back = min(max(t.back+by, 0), frame.TimelineSpan-t.span) }

// ToggleFrozen stops the timeline for a closer look, or lets it go on. The run does not stop.
func (b *Board) ToggleFrozen() {
	if b.dock != Timeline || b.Bare {
		b.ToggleDock(Timeline)
	}
	b.timeline.frozen = !b.timeline.frozen
}

func laneHeight(lanes int) float64 { return min(max(120/float64(max(lanes, 1)), 16), 26) }

func (b *Board) timelineHeight(width float64) float64 {
	lanes := len(b.timeline.shown(b.Frame).lanes)
	height := dockHeadingHeight + 6 + float64(lanes)*laneHeight(lanes) + axisHeight + b.steppingHeight() + 4
	if width < keyWidth {
		height += axisHeight
	}
	return height
}

func (b *Board) layTimeline(r canvas.Rect) {
	t, heading := &b.timeline, b.dockHeading(&r, "Threads")
	if b.live() {
		heading.CutRight(6)
		if b.RightButton(&heading, widget.Button{Text: "+", Tip: "Zoom in, or scroll over the lanes"}) {
			t.zoom(0.5, 0)
		}
		if b.RightButton(&heading, widget.Button{Text: "−", Tip: "Zoom out"}) {
			t.zoom(2, 0)
		}
		if b.RightButton(&heading, widget.Button{Text: "Freeze", On: t.frozen, Tip: "Keep the last two seconds, while the run goes on (F8). Drag to move along them"}) {
			b.ToggleFrozen()
		}
	}
	narrow := r.W < keyWidth
	r.CutTop(6)
	r.CutBottom(4)
	b.layStepping(r.CutBottom(b.steppingHeight()).Inset(padding, 0))
	if narrow {
		heading = r.CutBottom(axisHeight).Inset(padding, 0)
	}
	b.layKey(heading)

	axis, lanes := r.CutBottom(axisHeight), t.shown(b.Frame).lanes
	names := 60.0
	for _, lane := range lanes {
		names = max(names, b.Width(lane.Name, widget.Plain))
	}
	tracks := canvas.Rect{X: r.X + padding + names + gap, Y: r.Y, W: max(r.W-2*padding-names-gap-40, 1), H: r.H}
	b.steerTimeline(tracks)
	shown := t.shown(b.Frame)
	view := stretch{from: shown.now - t.back - t.span, span: t.span, x: tracks.X, width: tracks.W}
	b.Scroll("lanes", r, func(room *canvas.Rect) {
		for i := range shown.lanes {
			b.layLane(room.CutTop(laneHeight(len(shown.lanes))).Inset(padding, 0), &shown.lanes[i], view, shown.now)
		}
	})
	if deadlock := b.Frame.Deadlock; len(deadlock.Waits) > 0 && view.holds(deadlock.At) {
		b.Fill(canvas.Rect{X: view.at(deadlock.At) - 1, Y: r.Y - 4, W: 2, H: r.H + 4}, widget.Rose)
	}
	b.layTimeAxis(axis.Inset(padding, 0), view)
}

func (b *Board) steerTimeline(tracks canvas.Rect) {
	t := &b.timeline
	if notches := b.Wheel(tracks); notches != 0 {
		t.zoom(math.Pow(0.75, notches), (tracks.Right()-b.Pointer.X)/tracks.W)
	}
	held, began := b.Drag("timeline", tracks)
	if began {
		t.frozen = true
	} else if held {
		t.pan(time.Duration((b.Pointer.X - t.grabbed) / tracks.W * float64(t.span)))
	}
	t.grabbed = b.Pointer.X
}

// layTimeAxis counts back from the end of the lanes.
func (b *Board) layTimeAxis(row canvas.Rect, view stretch) {
	ms := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	b.Label(row, widget.Left, "ms ago", widget.Small, widget.Muted)
	b.Label(row, widget.Right, "busy", widget.Small, widget.Muted)
	for _, mark := range (widget.Axis{From: ms(b.timeline.back), To: ms(b.timeline.back + view.span)}).Marks(view.width / 70) {
		x := view.x + (1-mark.Share)*view.width
		b.Fill(canvas.Rect{X: x - 0.5, Y: row.Y - 1, W: 1, H: 3}, widget.Muted)
		b.Label(canvas.Rect{X: x - 35, Y: row.Y + 1, W: 70, H: row.H}, widget.Center, mark.Label, widget.Small, widget.Muted)
	}
}
