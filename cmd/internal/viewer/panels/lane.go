package panels

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

var activityPaints = map[frame.Activity]canvas.Color{
	frame.Waiting: widget.Sunken, frame.Running: {R: 66, G: 150, B: 222, A: 255},
	frame.Blocked: widget.Alarm, frame.Held: {R: 84, G: 68, B: 128, A: 255},
	frame.Spinning: {R: 226, G: 212, B: 110, A: 255}, frame.Ready: {R: 104, G: 112, B: 126, A: 255},
}

func nameOf(activity frame.Activity) string {
	switch activity {
	case frame.Held:
		return "paused" // the textbooks' word; "held" is said of a lock
	case frame.Ready:
		return "ready, but off the CPU"
	}
	return activity.String()
}

// timeAxis maps a span of time to a span of the canvas.
type timeAxis struct {
	from, span time.Duration
	x, width   float64
}

func (s timeAxis) holds(t time.Duration) bool { return t >= s.from && t <= s.from+s.span }

func (s timeAxis) at(t time.Duration) float64 {
	return s.x + s.width*min(max(float64(t-s.from)/float64(s.span), 0), 1)
}

// spells yields the marks of a lane that are in view, each with the time at which it ends.
func spells(lane *frame.Lane, view timeAxis, now time.Duration) iter.Seq2[*frame.Mark, time.Duration] {
	return func(yield func(*frame.Mark, time.Duration) bool) {
		for i := range lane.Marks {
			mark, end := &lane.Marks[i], now
			if i+1 < len(lane.Marks) {
				end = lane.Marks[i+1].At
			}
			if end >= view.from && mark.At <= view.from+view.span && !yield(mark, end) {
				return
			}
		}
	}
}

func wantsCPU(activity frame.Activity) bool {
	return activity == frame.Running || activity == frame.Spinning
}

func layLane(u ui, row canvas.Rect, lane *frame.Lane, view timeAxis, now time.Duration) {
	if !u.Shows(row) {
		return
	}
	name := row
	name.W = view.x - row.X - 4
	if lane.Color > 0 {
		layThreadDot(u, &name, lane.Color)
	}
	u.Label(name, widget.Left, lane.Name, widget.Plain, widget.Bright)
	track := canvas.Rect{X: view.x, Y: row.Y + 1, W: view.width, H: row.H - 3}
	u.Fill(track, widget.Sunken)
	// The briefest pass or block still gets a point's width; blocks come last, so that no pass hides one.
	bars := track.Inset(0, 2)
	for _, activity := range []frame.Activity{frame.Held, frame.Ready, frame.Spinning, frame.Running} {
		layBars(u, bars, lane, activity, view, now)
	}
	onCPU := layShortfalls(u, bars, lane, view, now)
	layBars(u, bars, lane, frame.Blocked, view, now)
	layReasons(u, track, lane, view, now)
	laySignals(u, track, lane.Signals, view)
	u.Label(row, widget.Right, fmt.Sprintf("%.0f%%", 100*onCPU), widget.Plain, widget.Muted)
	if u.Over(track) {
		u.Tip(canvas.Rect{X: u.Pointer.X, Y: track.Y, W: 1, H: track.H}, describeAt(lane, view, u.Pointer.X, now))
	}
}

func layBars(u ui, bar canvas.Rect, lane *frame.Lane, activity frame.Activity, view timeAxis, now time.Duration) {
	painted := math.Inf(-1)
	for mark, end := range spells(lane, view, now) {
		if left, right := view.at(mark.At), view.at(end); mark.Activity == activity && right > painted {
			bar.X, bar.W = left, max(right-left, 1)
			painted = bar.Right()
			if bar.W > 8 && end < now {
				bar.W-- // so that passes which follow at once can be counted
			}
			u.Fill(bar, activityPaints[activity])
		}
	}
}

// layShortfalls greys the share of each bar's height for which its thread was off the CPU. It returns the share of
// the view for which the thread was on it.
func layShortfalls(u ui, bar canvas.Rect, lane *frame.Lane, view timeAxis, now time.Duration) (onCPU float64) {
	shortfalls, painted := lane.OffCPU, math.Inf(-1)
	for mark, end := range spells(lane, view, now) {
		if !wantsCPU(mark.Activity) {
			continue
		}
		onCPU += view.at(end) - view.at(mark.At)
		for len(shortfalls) > 0 && shortfalls[0].To <= mark.At {
			shortfalls = shortfalls[1:]
		}
		for _, short := range shortfalls {
			if short.From >= end {
				break
			}
			left, right := view.at(max(mark.At, short.From)), view.at(min(end, short.To))
			onCPU -= short.Share * (right - left)
			if right > max(left, painted) {
				u.Fill(canvas.Rect{X: left, Y: bar.Y, W: max(right-left, 1), H: min(short.Share*bar.H, bar.H-1)}, activityPaints[frame.Ready])
				painted = right
			}
		}
	}
	return max(onCPU, 0) / view.width
}

// layReasons writes on each long wait what it is for.
func layReasons(u ui, track canvas.Rect, lane *frame.Lane, view timeAxis, now time.Duration) {
	for mark, end := range spells(lane, view, now) {
		text, paint := mark.For, widget.Muted
		switch mark.Activity {
		case frame.Ended:
			text = "has ended"
		case frame.Blocked:
			paint = widget.OnAmber
		case frame.Spinning:
			paint = widget.Bright
		}
		if width := view.at(end) - view.at(mark.At); text != "" && width > 70 {
			room := canvas.Rect{X: view.at(mark.At), Y: track.Y, W: width, H: track.H}.Inset(4, 0)
			if mark.Activity == frame.Spinning { // its bar may be light or dark
				u.Fill(canvas.Rect{X: room.X - 2, Y: room.Y, W: min(u.Width(text, widget.Small), room.W) + 4, H: room.H}, widget.Floating)
			}
			u.Inert(func() { u.Label(room, widget.Left, text, widget.Small, paint) })
		}
	}
}

func threadPaint(color int) canvas.Color { return canvas.Color(frame.ThreadColor(color)) }

// layThreadDot takes a dot of a thread's colour off the left of a row.
func layThreadDot(u ui, row *canvas.Rect, color int) {
	const size = 8
	u.FillRounded(row.CutLeft(size).Inset(0, (row.H-size)/2), size/2, threadPaint(color))
	row.CutLeft(5)
}

func laySignals(u ui, track canvas.Rect, signals []frame.Mark, view timeAxis) {
	spacing := map[frame.Activity]float64{frame.Signalled: 4, frame.SignalLost: 24} // closer ones would hide the lane
	last := map[frame.Activity]float64{}
	for _, signal := range signals {
		if x := view.at(signal.At); view.holds(signal.At) && x-last[signal.Activity] >= spacing[signal.Activity] {
			last[signal.Activity] = x
			drawSignal(u, signal.Activity, canvas.Rect{X: x, Y: track.Y, H: track.H})
		}
	}
}

// drawSignal marks an instant on a vertical line: by a pin, or by a cross if the signal was lost.
func drawSignal(u ui, activity frame.Activity, on canvas.Rect) {
	if activity == frame.SignalLost {
		u.Draw(widget.Cross, on, widget.Amber)
		return
	}
	u.Fill(canvas.Rect{X: on.X - 0.5, Y: on.Y, W: 1, H: on.H / 2}, widget.Bright)
	u.Fill(canvas.Rect{X: on.X - 1.5, Y: on.Y, W: 3, H: 3}, widget.Bright)
}

// describeAt says what a thread was doing at a place along its lane, and for how long.
func describeAt(lane *frame.Lane, view timeAxis, x float64, end time.Duration) string {
	at := view.from + time.Duration((x-view.x)/view.width*float64(view.span))
	for _, mark := range slices.Backward(lane.Marks) {
		if mark.At > at {
			end = mark.At
			continue
		}
		length := milliseconds(float64(end-mark.At) / float64(time.Millisecond))
		text := fmt.Sprintf("%s: %s for %s", lane.Name, nameOf(mark.Activity), length)
		if mark.For != "" {
			text += ". It " + mark.For
		}
		for _, short := range lane.OffCPU {
			if wantsCPU(mark.Activity) && short.From <= at && at < short.To {
				text += fmt.Sprintf(". Here it was %s, for %.0f%% of the time", nameOf(frame.Ready), 100*short.Share)
			}
		}
		return text
	}
	return ""
}

var keyActivities = []frame.Activity{
	frame.Running, frame.Spinning, frame.Ready, frame.Waiting, frame.Blocked, frame.Held, frame.Signalled, frame.SignalLost,
}

// layKey says what the colours and marks mean, in as many rows as that takes.
func layKey(u ui, room *canvas.Rect) {
	row := room.CutTop(axisHeight)
	for _, activity := range keyActivities {
		width := u.Width(nameOf(activity), widget.Small)
		if row.W < width+17 {
			row = room.CutTop(axisHeight)
		}
		sample := row.CutLeft(12).Inset(0, row.H/2-6)
		if paint, lasts := activityPaints[activity]; lasts {
			u.Fill(sample, widget.Lit)
			u.Fill(sample.Inset(1, 1), paint)
		} else {
			drawSignal(u, activity, sample.Inset(6, 0))
		}
		row.CutLeft(5)
		u.Text(canvas.Point{X: row.CutLeft(width + 12).X, Y: row.Y + 1}, nameOf(activity), widget.Small, widget.Muted)
	}
}

func keyHeight(u ui, width float64) float64 {
	return u.Measure(width-2*padding, func(room *canvas.Rect) { layKey(u, room) })
}
