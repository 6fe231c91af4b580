package panels

import (
	"strings"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/render/canvas"
)

const (
	errorAdvice  = "Nothing is lost: mend the file and save it."
	flyingAdvice = "Flying: W A S D to move, Q and E for down and up, drag to turn, Esc to stop"
	cardWidth    = 216.0
)

// layCard puts what lay draws at the top or the bottom of a column, on a card of just its height if that fits.
func layCard(u ui, name string, column canvas.Rect, atBottom bool, lay func(room *canvas.Rect)) (card canvas.Rect) {
	padded := func(room *canvas.Rect) {
		*room = room.Inset(padding, 0)
		lay(room)
	}
	if height := min(u.Measure(column.W, padded)+2*gap, column.H); atBottom {
		card = column.CutBottom(height)
	} else {
		card = column.CutTop(height)
	}
	u.Panel(card, widget.Rounding, widget.Floating)
	u.Scroll(name, card.Inset(0, gap-1), padded)
	return card
}

// layError shows the message, and then the source line and the traceback, in half the room at most.
func layError(u ui, free *canvas.Rect, text string) {
	const widest, mostLines = 900, 60
	width := min(free.W, widest) - 2*padding
	first, rest, _ := strings.Cut(text, "\n")
	message, source := u.Wrap(first, widget.Heading, width, mostLines), u.Wrap(rest, widget.Code, width, mostLines)
	height := 2*gap + float64(len(message))*widget.Heading.LineHeight() + float64(len(source))*widget.Code.LineHeight() + 4
	card := free.CutBottom(min(height+widget.RowHeight, max(free.H/2, min(free.H, 130))))
	card.W = width + 2*padding
	free.CutBottom(gap)
	u.Panel(card, widget.Rounding, widget.Wine)
	card = card.Inset(0, gap-1)
	u.Label(card.CutBottom(widget.RowHeight).Inset(padding, 0), widget.Left, errorAdvice, widget.Plain, widget.Muted)
	u.Scroll("error", card, func(room *canvas.Rect) {
		*room = room.Inset(padding, 0)
		u.Lines(room, message, widget.Heading, widget.Rose)
		room.CutTop(4)
		u.Lines(room, source, widget.Code, widget.Bright)
	})
}

// layPill shows a short text at the bottom of the free room, if there is enough of it.
func layPill(u ui, free *canvas.Rect, text string, paint canvas.Color) {
	lines := u.Wrap(text, widget.Plain, free.W-2*padding, 3)
	height := float64(len(lines))*widget.Plain.LineHeight() + gap
	if height > free.H/2 {
		return
	}
	pill := free.CutBottom(height)
	pill = pill.Inset((pill.W-u.Widest(lines, widget.Plain))/2-padding, 0)
	free.CutBottom(4)
	u.FillRounded(pill, widget.Rounding, widget.Band)
	u.Lines(new(pill.Inset(padding, gap/2)), lines, widget.Plain, paint)
}

// layBadge says at the top right why nothing moves.
func layBadge(u ui, free *canvas.Rect, paused, stalled bool) (badge canvas.Rect) {
	text := "Waiting for the scenario…"
	if paused {
		text = "Paused"
	} else if !stalled {
		return badge
	}
	row := free.CutTop(widget.RowHeight + 6)
	free.CutTop(gap)
	badge = row.CutRight(u.Width(text, widget.Heading) + 2*padding)
	u.FillRounded(badge, widget.Rounding, widget.Amber)
	u.Label(badge, widget.Center, text, widget.Heading, widget.OnAmber)
	return badge
}

// layCloser takes a cross off the right of a card's heading, and reports whether it was pressed.
func layCloser(u ui, heading *canvas.Rect) bool {
	if !u.live() {
		return false
	}
	cross, paint := heading.CutRight(16), widget.Muted
	if u.Over(cross) {
		paint = widget.Bright
	}
	u.Draw(widget.Cross, cross, paint)
	return u.Pressed(cross.Inset(-4, 0))
}

// layHUD shows the script's lines at the top left of the free room.
func layHUD(u ui, free canvas.Rect, hud []string) {
	style := widget.Large
	if free.W < 600 {
		style = widget.Plain
	}
	most := int((free.H - gap) / style.LineHeight())
	if most < 1 || free.W < 100 {
		return
	}
	var lines []string
	for _, text := range hud {
		lines = append(lines, u.Wrap(text+"\n", style, free.W-2*padding, most+1)...)
		if len(lines) > most {
			lines = append(lines[:most-1], "…")
			break
		}
	}
	if len(lines) > 0 {
		card := canvas.Rect{X: free.X, Y: free.Y, W: u.Widest(lines, style) + 2*padding, H: float64(len(lines))*style.LineHeight() + gap}
		u.FillRounded(card, widget.Rounding, widget.Floating)
		u.Lines(new(card.Inset(padding, gap/2)), lines, style, widget.Bright)
	}
}
