package panels

import (
	"math"
	"strings"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

const (
	timeBarHeight  = 32.0
	framesPerNotch = 5
)

// timeBar is the kept past, along which the user drags the present.
type timeBar struct {
	pointer float64 // where it was when the drag last sought a time
}

// lay takes the bar off the bottom of the free room.
func (t *timeBar) lay(u ui, free *canvas.Rect, f *frame.Frame, noGhosts *bool) {
	if !u.live() || !f.Past.Kept || free.H < 5*timeBarHeight || free.W < 200 {
		return
	}
	r := free.CutBottom(timeBarHeight)
	u.Panel(r, 0, widget.Docked)
	u.Fill(r.CutTop(1), widget.Rule)
	row := r.Inset(8, 4)
	if u.LeftButton(&row, widget.Button{Icon: widget.StepBack, Tip: "Go back one frame (,)"}) {
		u.send(frame.SeekFrame{By: -1})
	}
	ghosts := widget.Button{Text: "Ghosts", On: !*noGhosts, Tip: "Show the future that was left, or the last run, in grey"}
	if u.RightButton(&row, ghosts) {
		*noGhosts = !*noGhosts
	}
	if row.W > 300 {
		const width = 52 // whatever the digits, so that the track stands still
		u.Label(row.CutLeft(width), widget.Right, clock(f.Past.From, f.Space.Dt), widget.Small, widget.Muted)
		u.Label(row.CutRight(width), widget.Left, clock(f.Past.To, f.Space.Dt), widget.Small, widget.Muted)
	}
	t.layTrack(u, row.Inset(4, 0), f)
}

func (t *timeBar) layTrack(u ui, r canvas.Rect, f *frame.Frame) {
	const knob = 14.0
	past, track := &f.Past, r.Inset(knob/2, r.H/2-2)
	xOf := func(time float64) float64 {
		if past.To <= past.From {
			return track.Right()
		}
		return track.X + track.W*(time-past.From)/(past.To-past.From)
	}
	x, paint := xOf(f.Time), widget.Accent
	pointed := min(max(u.Pointer.X, track.X), track.Right())
	pointedTime := past.From + (past.To-past.From)*(pointed-track.X)/track.W
	held, began := u.Drag("time bar", r)
	if began || held && pointed != t.pointer {
		t.pointer = pointed
		u.send(frame.SeekTime{Time: pointedTime})
	}
	if notches := u.Wheel(r); notches != 0 {
		u.send(frame.SeekFrame{By: int(math.Copysign(math.Ceil(framesPerNotch*math.Abs(notches)), notches))})
	}
	if held {
		x = pointed
	}
	if held || u.Over(r) {
		paint = widget.Bright
	}
	u.FillRounded(track, 2, widget.Lit)
	u.FillRounded(canvas.Rect{X: track.X, Y: track.Y, W: x - track.X, H: track.H}, 2, widget.Chosen)
	var near []string
	for _, change := range past.Changes {
		// Each kind has its own side of the track, so that both show at one time.
		mark, ink := canvas.Rect{X: xOf(change.Time) - 1.5, Y: track.Y, W: 3, H: r.Bottom() - track.Y}, widget.Violet
		if change.Saved {
			mark.Y, ink = r.Y, widget.Teal
		}
		u.Fill(mark, ink)
		if math.Abs(mark.Middle().X-u.Pointer.X) <= 5 {
			near = append(near, clock(change.Time, f.Space.Dt)+": "+change.Text)
		}
	}
	u.FillRounded(canvas.Rect{X: x - knob/2, Y: r.Middle().Y - knob/2, W: knob, H: knob}, knob/2, paint)
	if near == nil {
		near = []string{"Drag or scroll to go to time " + clock(pointedTime, f.Space.Dt) + ". Playing on from there starts a new future"}
	}
	u.Tip(r.Intersect(canvas.Rect{X: u.Pointer.X - 1, Y: r.Y, W: 2, H: r.H}), strings.Join(near, "\n"))
}
