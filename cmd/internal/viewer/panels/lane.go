package panels

import (
	"fmt"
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
}

func nameOf(activity frame.Activity) string {
	if activity == frame.Held {
		return "paused" // the textbooks' word; "held" is said of a lock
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

func layLane(u ui, row canvas.Rect, lane *frame.Lane, view timeAxis, now time.Duration) {
	if !u.Shows(row) {
		return
	}
	u.Label(row, widget.Left, lane.Name, widget.Plain, widget.Bright)
	track := canvas.Rect{X: view.x, Y: row.Y + 1, W: view.width, H: row.H - 3}
	u.Fill(track, widget.Sunken)
	bars, busy := track.Inset(0, 2), 0.0
	// The briefest pass or block still gets a point's width; blocks come last, so that no pass hides one.
	for _, activity := range []frame.Activity{frame.Held, frame.Running, frame.Blocked} {
		painted := math.Inf(-1)
		for i, mark := range lane.Marks {
			end := now
			if i+1 < len(lane.Marks) {
				end = lane.Marks[i+1].At
			}
			if mark.Activity != activity || end < view.from || mark.At > view.from+view.span {
				continue
			}
			left, right := view.at(mark.At), view.at(end)
			if activity == frame.Running {
				busy += right - left
			}
			if right > painted {
				bars.X, bars.W = left, max(right-left, 1)
				if painted = bars.Right(); bars.W > 8 && end < now {
					bars.W-- // so that passes which follow at once can be counted
				}
				u.Fill(bars, activityPaints[activity])
			}
		}
	}
	laySignals(u, track, lane.Signals, view)
	u.Label(row, widget.Right, fmt.Sprintf("%.0f%%", 100*busy/view.width), widget.Plain, widget.Muted)
	if u.Over(track) {
		u.Tip(canvas.Rect{X: u.Pointer.X, Y: track.Y, W: 1, H: track.H}, describeAt(lane, view, u.Pointer.X, now))
	}
}

func laySignals(u ui, track canvas.Rect, signals []frame.Mark, view timeAxis) {
	spacing := map[frame.Activity]float64{frame.Signalled: 4, frame.SignalLost: 9} // closer marks would merge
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
		if mark.At <= at {
			return fmt.Sprintf("%s: %s for %s", lane.Name, nameOf(mark.Activity), milliseconds(float64(end-mark.At)/float64(time.Millisecond)))
		}
		end = mark.At
	}
	return ""
}

// layKey says what the colours and marks mean.
func layKey(u ui, row canvas.Rect) {
	for _, activity := range []frame.Activity{frame.Running, frame.Waiting, frame.Blocked, frame.Held, frame.Signalled, frame.SignalLost} {
		width := u.Width(nameOf(activity), widget.Small)
		if row.W < width+18 {
			return
		}
		sample := row.CutLeft(12).Inset(0, row.H/2-6)
		if paint, lasts := activityPaints[activity]; lasts {
			u.Fill(sample, widget.Lit)
			u.Fill(sample.Inset(1, 1), paint)
		} else {
			drawSignal(u, activity, sample.Inset(6, 0))
		}
		row.CutLeft(5)
		u.Label(row.CutLeft(width+12), widget.Left, nameOf(activity), widget.Small, widget.Muted)
	}
}
