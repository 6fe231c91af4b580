package panels

import (
	"strings"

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

// Dialogs shows one dialog at a time.
type Dialogs struct {
	open  Dialog
	fresh bool // it has not been laid out since it opened
	keys  []KeyGroup
	// Files lists the scenarios on disk. It is called when the picker opens, and may be nil.
	Files  func() (folder, recent []frame.Listing)
	picker picker
}

// Toggle opens a dialog in place of any other, or closes it.
func (d *Dialogs) Toggle(dialog Dialog) {
	if d.open == dialog {
		dialog = NoDialog
	}
	d.open, d.fresh = dialog, true
}

// IsOpen reports whether a dialog shows.
func (d *Dialogs) IsOpen() bool { return d.open != NoDialog }

// Close reports whether there was a dialog to close.
func (d *Dialogs) Close() bool {
	open := d.open != NoDialog
	d.open = NoDialog
	return open
}

// lay sets the dialog's two halves side by side, or in a narrow window one under the other.
func (d *Dialogs) lay(u ui, f *frame.Frame) {
	if d.fresh {
		d.fresh = false
		u.Rewind("dialog")
		if d.open == Picker && d.Files != nil {
			d.picker.folder, d.picker.recent = d.Files()
		}
	}
	title, half := "Keys", func(room *canvas.Rect, second bool) { d.layKeys(u, room, second) }
	if d.open == Picker {
		title = "Open one of these, or drop a .lua file on the window"
		half = func(room *canvas.Rect, second bool) {
			if name := d.picker.lay(u, room, f, second); name != "" {
				u.send(frame.Open{Name: name})
				d.Close()
			}
		}
	} else if taken := f.Input.Taken; len(taken) > 0 {
		title += ", apart from what this scenario takes: " + strings.Join(taken, ", ")
	}
	bounds := u.Bounds()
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
	card = card.Inset(0, max(card.H-u.Measure(card.W, halves)-toolbarHeight-2*gap, 0)/2)

	u.Panel(bounds, 0, widget.Shade)
	u.FillRounded(card.Inset(-1, -1), widget.Rounding+1, widget.Lit)
	u.FillRounded(card, widget.Rounding, widget.Docked)
	inside := card.Inset(0, gap-1)
	heading := inside.CutTop(toolbarHeight-6).Inset(padding+8, 0)
	closed := layCloser(u, &heading)
	u.Label(heading, widget.Left, title, widget.Heading, widget.Bright)
	u.Scroll("dialog", inside, halves)
	if closed || !u.Pressed(card) && u.Pressed(bounds) {
		d.Close()
	}
}

func (d *Dialogs) layKeys(u ui, room *canvas.Rect, second bool) {
	groups := d.keys[:len(d.keys)/2]
	if second {
		groups = d.keys[len(d.keys)/2:]
	}
	for _, group := range groups {
		room.CutTop(6)
		u.Label(room.CutTop(widget.RowHeight).Inset(8, 0), widget.Left, group.Title, widget.Strong, widget.Muted)
		for _, entry := range group.Rows {
			row := room.Inset(8, 0)
			key := row.CutLeft(112)
			u.Paragraph(&key, entry[0], widget.Strong, widget.Accent)
			u.Paragraph(&row, entry[1], widget.Plain, widget.Bright)
			room.CutTop(max(key.Y, row.Y) - room.Y + 2)
		}
	}
}
