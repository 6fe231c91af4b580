package panels

import (
	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/render/canvas"
)

// layDeadlockCard stands in for the sidebar's section, at the bottom right. It returns the card, which is empty if
// there is none.
func (b *Board) layDeadlockCard(free canvas.Rect) canvas.Rect {
	if deadlock := b.Frame.Deadlock; len(deadlock.Waits) == 0 || deadlock.At == b.dismissed || b.showsSidebar() {
		return canvas.Rect{}
	}
	return b.layCard("deadlock", free.CutRight(min(260, free.W)), true, func(room *canvas.Rect) {
		heading := room.CutTop(widget.RowHeight)
		if b.layCloser(&heading) {
			b.dismissed = b.Frame.Deadlock.At
		}
		b.Label(heading, widget.Left, "Deadlock", widget.Heading, widget.Rose)
		b.layDeadlock(room)
	})
}

// layDeadlock draws the latest deadlock as a ring: an arrow runs from each thread to the one that it waits for.
func (b *Board) layDeadlock(room *canvas.Rect) {
	const boxHeight, loop = 22.0, 20.0
	waits := b.Frame.Deadlock.Waits
	x, first := room.X+loop+12, room.Y+boxHeight/2
	for i, wait := range waits {
		box := room.CutTop(boxHeight)
		box.CutLeft(loop)
		box.W = min(b.Width(wait.Thread, widget.Strong)+2*gap, box.W)
		b.FillRounded(box, 4, widget.Raised)
		b.Label(box, widget.Center, wait.Thread, widget.Strong, widget.Bright)
		words := room.Inset(0, 3)
		words.CutLeft(loop + 22)
		b.Paragraph(&words, "waits for "+wait.For, widget.Plain, widget.Bright)
		link := room.CutTop(words.Y - room.Y + 3)
		if i < len(waits)-1 {
			b.drawArrow(canvas.Point{X: x, Y: link.Y}, canvas.Point{X: x, Y: link.Bottom() - 1})
			continue
		}
		turn, back := link.Middle().Y, link.X+2
		b.drawArrow(canvas.Point{X: x, Y: link.Y}, canvas.Point{X: x, Y: turn}, canvas.Point{X: back, Y: turn},
			canvas.Point{X: back, Y: first}, canvas.Point{X: box.X - 1, Y: first})
	}
	b.Figure(room, "broken by the watchdog so far", count(b.Frame.Races.Deadlocks), widget.Rose)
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
