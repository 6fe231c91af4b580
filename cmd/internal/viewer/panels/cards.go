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

// layCards lays out what floats on the scene. Each card takes its room from what is free, the most urgent first.
func (b *Board) layCards(free canvas.Rect) {
	if b.Frame.Error != "" {
		b.layError(&free)
	}
	b.layNotices(&free)
	if b.Flying {
		b.layPill(&free, flyingAdvice, widget.Accent)
	}
	left, right := free, free
	besides := func(card canvas.Rect) {
		if card.W > 0 {
			left.W = min(left.W, card.X-gap-left.X)
		}
	}
	besides(b.layBadge(&right))
	if !b.Bare {
		if card := b.layDeadlockCard(right); card.W > 0 {
			besides(card)
			right.CutBottom(card.H + gap)
		}
		besides(b.layInspectorCard(right))
		b.layLegend(&left)
		if !b.live() && !b.showsSidebar() {
			b.layFiguresCard(&left)
		}
	}
	b.layHUD(left)
}

// layCard puts what lay draws at the top or the bottom of a column, on a card of just its height if that fits.
func (b *Board) layCard(name string, column canvas.Rect, atBottom bool, lay func(room *canvas.Rect)) (card canvas.Rect) {
	padded := func(room *canvas.Rect) {
		*room = room.Inset(padding, 0)
		lay(room)
	}
	if height := min(b.Measure(column.W, padded)+2*gap, column.H); atBottom {
		card = column.CutBottom(height)
	} else {
		card = column.CutTop(height)
	}
	b.Panel(card, widget.Rounding, widget.Floating)
	b.Scroll(name, card.Inset(0, gap-1), padded)
	return card
}

// layError shows the message, and then the source line and the traceback, in half the room at most.
func (b *Board) layError(free *canvas.Rect) {
	const widest, mostLines = 900, 60
	width := min(free.W, widest) - 2*padding
	first, rest, _ := strings.Cut(b.Frame.Error, "\n")
	message, source := b.Wrap(first, widget.Heading, width, mostLines), b.Wrap(rest, widget.Code, width, mostLines)
	height := 2*gap + float64(len(message))*widget.Heading.LineHeight() + float64(len(source))*widget.Code.LineHeight() + 4
	card := free.CutBottom(min(height+widget.RowHeight, max(free.H/2, min(free.H, 130))))
	card.W = width + 2*padding
	free.CutBottom(gap)
	b.Panel(card, widget.Rounding, widget.Wine)
	card = card.Inset(0, gap-1)
	b.Label(card.CutBottom(widget.RowHeight).Inset(padding, 0), widget.Left, errorAdvice, widget.Plain, widget.Muted)
	b.Scroll("error", card, func(room *canvas.Rect) {
		*room = room.Inset(padding, 0)
		b.Lines(room, message, widget.Heading, widget.Rose)
		room.CutTop(4)
		b.Lines(room, source, widget.Code, widget.Bright)
	})
}

// layPill takes a few words off the bottom of the free room, if it can spare them.
func (b *Board) layPill(free *canvas.Rect, text string, paint canvas.Color) {
	lines := b.Wrap(text, widget.Plain, free.W-2*padding, 3)
	height := float64(len(lines))*widget.Plain.LineHeight() + gap
	if height > free.H/2 {
		return
	}
	pill := free.CutBottom(height)
	pill = pill.Inset((pill.W-b.Widest(lines, widget.Plain))/2-padding, 0)
	free.CutBottom(4)
	b.FillRounded(pill, widget.Rounding, widget.Band)
	b.Lines(new(pill.Inset(padding, gap/2)), lines, widget.Plain, paint)
}

// layBadge says at the top right why nothing moves.
func (b *Board) layBadge(free *canvas.Rect) (badge canvas.Rect) {
	text := "Paused"
	if !b.Frame.Paused {
		if text = "Waiting for the scenario…"; !b.Stalled {
			return badge
		}
	}
	row := free.CutTop(widget.RowHeight + 6)
	free.CutTop(gap)
	badge = row.CutRight(b.Width(text, widget.Heading) + 2*padding)
	b.FillRounded(badge, widget.Rounding, widget.Amber)
	b.Label(badge, widget.Center, text, widget.Heading, widget.OnAmber)
	return badge
}

// layCloser takes a cross off the right of a card's heading, and reports whether it was pressed.
func (b *Board) layCloser(heading *canvas.Rect) bool {
	if !b.live() {
		return false
	}
	cross, paint := heading.CutRight(16), widget.Muted
	if b.Over(cross) {
		paint = widget.Bright
	}
	b.Draw(widget.Cross, cross, paint)
	return b.Pressed(cross.Inset(-4, 0))
}

// layFiguresCard stands in for the toolbar in a picture. It is left out where it would crowd the scene.
func (b *Board) layFiguresCard(free *canvas.Rect) {
	height := b.Measure(cardWidth-2*padding, b.layFigures) + widget.RowHeight + 2*gap
	if b.Frame.Threads.Mode == "" || free.W < 1.7*cardWidth || free.H < height {
		return
	}
	card := free.CutTop(height)
	card.W = cardWidth
	free.CutTop(gap)
	b.Panel(card, widget.Rounding, widget.Floating)
	room := card.Inset(padding, gap-2)
	b.Label(room.CutTop(widget.RowHeight), widget.Left, b.Frame.Title, widget.Heading, widget.Bright)
	room.CutTop(2)
	b.layFigures(&room)
}

// layHUD shows the script's lines at the top left of the free room.
func (b *Board) layHUD(free canvas.Rect) {
	style := widget.Large
	if free.W < 600 {
		style = widget.Plain
	}
	most := int((free.H - gap) / style.LineHeight())
	if most < 1 || free.W < 100 {
		return
	}
	var lines []string
	for _, text := range b.Frame.HUD {
		if lines = append(lines, b.Wrap(text+"\n", style, free.W-2*padding, most+1)...); len(lines) > most {
			lines = append(lines[:most-1], "…")
			break
		}
	}
	if len(lines) > 0 {
		card := canvas.Rect{X: free.X, Y: free.Y, W: b.Widest(lines, style) + 2*padding, H: float64(len(lines))*style.LineHeight() + gap}
		b.FillRounded(card, widget.Rounding, widget.Floating)
		b.Lines(new(card.Inset(padding, gap/2)), lines, style, widget.Bright)
	}
}
