package panels

import (
	"fmt"
	"math"
	"time"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

var activityPaints = map[frame.Activity]canvas.Color{
	frame.Waiting: widget.Sunken, frame.Running: {R: 66, G: 150, B: 222, A: 255}, frame.Blocked: widget.Alarm, frame.Held: {R: 84, G: 68, B: 128, A: 255},
}

// stretch maps a span of time to a span of the canvas.
type stretch struct {
	from, span time.Duration
	x, width   float64
}

func (s stretch) holds(t time.Duration) bool { return t >= s.from && t <= s.from+s.span }

func (s stretch) at(t time.Duration) float64 {
	return s.x + s.width*min(max(float64(t-s.from)/float64(s.span), 0), 1)
}

func (b *Board) layLane(row canvas.Rect, lane *frame.Lane, view stretch, now time.Duration) {
	if !b.Shows(row) {
		return
	}
	b.Label(row, widget.Left, lane.Name, widget.Plain, widget.Bright)
	track := canvas.Rect{X: view.x, Y: row.Y + 1, W: view.width, H: row.H - 3}
	b.Fill(track, widget.Sunken)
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
				b.Fill(bars, activityPaints[activity])
			}
		}
	}
	b.laySignals(track, lane.Signals, view)
	b.Label(row, widget.Right, fmt.Sprintf("%.0f%%", 100*busy/view.width), widget.Plain, widget.Muted)
	if b.Over(track) {
		b.Tip(canvas.Rect{X: b.Pointer.X, Y: track.Y, W: 1, H: track.H}, describeAt(lane, view, b.Pointer.X, now))
	}
}

func (b *Board) laySignals(track canvas.Rect, signals []frame.Mark, view stretch) {
	spacing := map[frame.Activity]float64{frame.Signalled: 4, frame.SignalLost: 9} // closer marks would merge
	last := map[frame.Activity]float64{}
	for _, signal := range signals {
		if x := view.at(signal.At); view.holds(signal.At) && x-last[signal.Activity] >= spacing[signal.Activity] {
			last[signal.Activity] = x
			b.drawSignal(signal.Activity, canvas.Rect{X: x, Y: track.Y, H: track.H})
		}
	}
}

// drawSignal marks an instant on a vertical line: by a pin, or by a cross if the signal was lost.
func (b *Board) drawSignal(activity frame.Activity, on canvas.Rect) {
	if activity == frame.SignalLost {
		b.Draw(widget.Cross, on, widget.Amber)
		return
	}
	b.Fill(canvas.Rect{X: on.X - 0.5, Y: on.Y, W: 1, H: on.H / 2}, widget.Bright)
	b.Fill(canvas.Rect{X: on.X - 1.5, Y: on.Y, W: 3, H: 3}, widget.Bright)
}

// describeAt says what a thread was doing at a place along its lane, and for how long.
func describeAt(lane *frame.Lane, view stretch, x float64, end time.Duration) string {
	at := view.from + time.Duration((x-view.x)/view.width*float64(view.span))
	for i := len(lane.Marks) - 1; i >= 0; i-- {
		mark := lane.Marks[i]
		if mark.At <= at {
			return fmt.Sprintf("%s: %v for %s", lane.Name, mark.Activity, milliseconds(float64(end-mark.At)/float64(time.Millisecond)))
		}
		end = mark.At
	}
	return ""
}

// layKey says what the colours and marks mean.
func (b *Board) layKey(row canvas.Rect) {
	for _, activity := range []frame.Activity{frame.Running, frame.Waiting, frame.Blocked, frame.Held, frame.Signalled, frame.SignalLost} {
		width := b.Width(activity.String(), widget.Small)
		if row.W < width+18 {
			return
		}
		sample := row.CutLeft(12).Inset(0, row.H/2-6)
		if paint, lasts := activityPaints[activity]; lasts {
			b.Fill(sample, widget.Lit)
			b.Fill(sample.Inset(1, 1), paint)
		} else {
			b.drawSignal(activity, sample.Inset(6, 0))
		}
		row.CutLeft(5)
		b.Label(row.CutLeft(width+12), widget.Left, activity.String(), widget.Small, widget.Muted)
	}
}
