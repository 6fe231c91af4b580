package panels

import (
	"time"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// deadlockCard shows the latest deadlock while the sidebar is closed.
type deadlockCard struct {
	dismissed time.Duration // the time of the deadlock whose card the user has closed
}

// lay takes the card off the bottom right of the free room. It returns the card, which is empty if there is none.
func (d *deadlockCard) lay(u ui, free *canvas.Rect, f *frame.Frame) (card canvas.Rect) {
	if len(f.Deadlock.Waits) == 0 || f.Deadlock.At == d.dismissed {
		return card
	}
	column := *free
	card = layCard(u, "deadlock", column.CutRight(min(260, free.W)), true, func(room *canvas.Rect) {
		heading := room.CutTop(widget.RowHeight)
		if layCloser(u, &heading) {
			d.dismissed = f.Deadlock.At
		}
		u.Label(heading, widget.Left, "Deadlock", widget.Heading, widget.Rose)
		layDeadlock(u, room, f)
	})
	free.CutBottom(card.H + gap)
	return card
}

// layDeadlock draws the circular wait of the latest deadlock: an arrow runs from each thread to the one that it
// waits for.
func layDeadlock(u ui, room *canvas.Rect, f *frame.Frame) {
	const boxHeight, loop = 22.0, 20.0
	waits := f.Deadlock.Waits
	x, first := room.X+loop+12, room.Y+boxHeight/2
	for i, wait := range waits {
		box := room.CutTop(boxHeight)
		box.CutLeft(loop)
		box.W = min(u.Width(wait.Thread, widget.Strong)+2*gap, box.W)
		u.FillRounded(box, 4, widget.Raised)
		u.Label(box, widget.Center, wait.Thread, widget.Strong, widget.Bright)
		words := room.Inset(0, 3)
		words.CutLeft(loop + 22)
		u.Paragraph(&words, "waits for "+wait.For, widget.Plain, widget.Bright)
		link := room.CutTop(words.Y - room.Y + 3)
		if i < len(waits)-1 {
			drawArrow(u, canvas.Point{X: x, Y: link.Y}, canvas.Point{X: x, Y: link.Bottom() - 1})
			continue
		}
		turn, back := link.Middle().Y, link.X+2
		drawArrow(u, canvas.Point{X: x, Y: link.Y}, canvas.Point{X: x, Y: turn}, canvas.Point{X: back, Y: turn},
			canvas.Point{X: back, Y: first}, canvas.Point{X: box.X - 1, Y: first})
	}
	u.Figure(room, "broken by the watchdog so far", count(f.Races.Deadlocks), widget.Rose)
}

// drawArrow draws a path whose last leg runs right or down, with a head at its end.
func drawArrow(u ui, path ...canvas.Point) {
	for i := 1; i < len(path); i++ {
		u.Line(path[i-1], path[i], 2, widget.Alarm)
	}
	tip := path[len(path)-1]
	barb := canvas.Point{X: tip.X + 5, Y: tip.Y - 5}
	if path[len(path)-2].Y == tip.Y {
		barb = canvas.Point{X: tip.X - 5, Y: tip.Y + 5}
	}
	u.Line(canvas.Point{X: tip.X - 5, Y: tip.Y - 5}, tip, 2, widget.Alarm)
	u.Line(barb, tip, 2, widget.Alarm)
}
