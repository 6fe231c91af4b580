package panels

import (
	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// layDeadlock draws the latest deadlock at the bottom right, as a ring: an arrow runs from each thread to the one
// that it waits for. It returns the card, which is empty if there is none.
func (b *Board) layDeadlock(free canvas.Rect) canvas.Rect {
	const boxHeight, linkHeight, loop = 22.0, 24.0, 22.0
	deadlock := b.Frame.Deadlock
	if len(deadlock.Waits) == 0 || deadlock.At == b.dismissed {
		return canvas.Rect{}
	}
	title := "Deadlock"
	if n := b.Frame.Races.Deadlocks; n > 1 {
		title += " " + count(n)
	}
	title += ", broken by the watchdog"
	label := func(wait frame.Wait) string { return "waits for " + wait.For }
	width := b.Width(title, widget.Strong) + 2*gap
	for _, wait := range deadlock.Waits {
		width = max(width, b.Width(label(wait), widget.Plain)+loop+28)
	}
	card := free.CutBottom(min(free.H, 2*gap+boxHeight+float64(len(deadlock.Waits))*(boxHeight+linkHeight)))
	card = card.CutRight(min(width+2*padding, card.W))
	b.Panel(card, widget.Rounding, widget.Floating)
	b.Scroll("deadlock", card.Inset(0, 6), func(room *canvas.Rect) {
		heading := room.CutTop(boxHeight).Inset(padding, 0)
		if b.layCloser(&heading) {
			b.dismissed = deadlock.At
		}
		b.Label(heading, widget.Left, title, widget.Strong, widget.Rose)
		room.CutTop(4)
		x, first := room.X+padding+loop+14, room.Y+boxHeight/2
		for i, wait := range deadlock.Waits {
			box := room.CutTop(boxHeight).Inset(padding, 0)
			box.CutLeft(loop)
			box.W = min(b.Width(wait.Thread, widget.Strong)+2*gap, box.W)
			b.FillRounded(box, 4, widget.Raised)
			b.Label(box, widget.Center, wait.Thread, widget.Strong, widget.Bright)
			link := room.CutTop(linkHeight).Inset(padding, 0)
			link.CutLeft(loop + 24)
			b.Label(link, widget.Left, label(wait), widget.Plain, widget.Bright)
			if i < len(deadlock.Waits)-1 {
				b.drawArrow(canvas.Point{X: x, Y: link.Y}, canvas.Point{X: x, Y: link.Bottom() - 1})
				continue
			}
			turn, back := link.Middle().Y, box.X-loop+2
			b.drawArrow(canvas.Point{X: x, Y: link.Y}, canvas.Point{X: x, Y: turn}, canvas.Point{X: back, Y: turn},
				canvas.Point{X: back, Y: first}, canvas.Point{X: box.X - 1, Y: first})
		}
	})
	return card
}

// drawArrow draws a path whose last leg runs right or down, with a head at its end.
func (b *Board) drawArrow(path ...canvas.Point) {
	for i := 1; i < len(path); i++ {
		b.Line(path[i-1], path[i], 2, widget.Alarm)
	}
	tip := path[len(path)-1]
	barb := canvas.Point{X: tip.X + 5, Y: tip.Y - 5}
	if path[len(path)-2].Y == tip.Y {
		barb = canvas.Point{X: tip.X - 5, Y: tip.Y + 5}
	}
	b.Line(canvas.Point{X: tip.X - 5, Y: tip.Y - 5}, tip, 2, widget.Alarm)
	b.Line(barb, tip, 2, widget.Alarm)
}
