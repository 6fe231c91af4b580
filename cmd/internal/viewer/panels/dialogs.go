package panels

import (
	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// Dialog is a list that lies over all else, until the user picks from it or clicks beside it.
type Dialog uint8

// The dialogs.
const (
	NoDialog Dialog = iota
	Help
	Picker
)

// KeyGroup is a part of the list of keys: rows of a key and what it does.
type KeyGroup struct {
	Title string
	Rows  [][2]string
}

// ToggleDialog opens a dialog in place of any other, or closes it.
func (b *Board) ToggleDialog(dialog Dialog) {
	if b.dialog == dialog {
		dialog = NoDialog
	}
	b.dialog = dialog
	b.Rewind("dialog")
}

// CloseDialog reports whether there was one to close.
func (b *Board) CloseDialog() bool {
	open := b.dialog != NoDialog
	b.dialog = NoDialog
	return open
}

// layDialog sets a dialog's two halves side by side, or in a narrow window one under the other.
func (b *Board) layDialog() {
	title, half := "Keys", b.layKeys
	if b.dialog == Picker {
		title, half = "Open one of these, or drop a .lua file on the window", b.layListings
	}
	bounds := b.Bounds()
	card := bounds.Inset(max(bounds.W/2-480, gap), gap)
	halves := func(room *canvas.Rect) {
		*room = room.Inset(padding, 0)
		if room.W < 600 {
			half(room, false)
			half(room, true)
			return
		}
		right := *room
		left := right.CutLeft(room.W / 2)
		half(&left, false)
		half(&right, true)
		room.Y = max(left.Y, right.Y)
	}
	card = card.Inset(0, max(card.H-b.Measure(card.W, halves)-toolbarHeight-2*gap, 0)/2)

	b.Panel(bounds, 0, widget.Shade)
	b.FillRounded(card.Inset(-1, -1), widget.Rounding+1, widget.Lit)
	b.FillRounded(card, widget.Rounding, widget.Docked)
	inside := card.Inset(0, gap-1)
	heading := inside.CutTop(toolbarHeight-6).Inset(padding+8, 0)
	closed := b.layCloser(&heading)
	b.Label(heading, widget.Left, title, widget.Heading, widget.Bright)
	b.Scroll("dialog", inside, halves)
	if closed || !b.Pressed(card) && b.Pressed(bounds) {
		b.dialog = NoDialog
	}
}

func (b *Board) layKeys(room *canvas.Rect, second bool) {
	groups := b.keys[:len(b.keys)/2]
	if second {
		groups = b.keys[len(b.keys)/2:]
	}
	for _, group := range groups {
		room.CutTop(6)
		b.Label(room.CutTop(widget.RowHeight).Inset(8, 0), widget.Left, group.Title, widget.Strong, widget.Muted)
		for _, entry := range group.Rows {
			row := room.Inset(8, 0)
			key := row.CutLeft(112)
			b.Paragraph(&key, entry[0], widget.Strong, widget.Accent)
			b.Paragraph(&row, entry[1], widget.Plain, widget.Bright)
			room.CutTop(max(key.Y, row.Y) - room.Y + 2)
		}
	}
}

func (b *Board) layListings(room *canvas.Rect, lessons bool) {
	title, pitch := "Scenarios", 42.0
	if lessons {
		title, pitch = "Lessons on threads", 32
	}
	b.Label(room.CutTop(widget.RowHeight).Inset(8, 0), widget.Left, title, widget.Strong, widget.Muted)
	for _, listing := range b.Frame.Catalog {
		if listing.IsLesson != lessons {
			continue
		}
		row := room.CutTop(pitch)
		if b.Over(row) {
			b.FillRounded(row, widget.Rounding, widget.Raised)
		} else if listing.Name == b.Frame.Title {
			b.FillRounded(row, widget.Rounding, widget.Band)
		}
		if b.Pressed(row) {
			b.host.Send(frame.Open{Name: listing.Name})
			b.dialog = NoDialog
		}
		row = row.Inset(8, 1)
		if lessons {
			b.Label(row.CutLeft(124), widget.Left, listing.Name, widget.Strong, widget.Accent)
			b.Label(row, widget.Left, listing.Summary, widget.Plain, widget.Bright)
		} else {
			b.Label(row.CutTop(19), widget.Left, listing.Name, widget.Strong, widget.Accent)
			b.Label(row, widget.Left, listing.Summary, widget.Plain, widget.Bright)
		}
	}
}
