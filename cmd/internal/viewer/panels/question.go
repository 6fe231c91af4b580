package panels

import (
	"fmt"
	"slices"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// Question asks what is to become of unsaved tuning. It lies over all else, until one of its three answers ends it.
type Question struct {
	Title                 string
	Save, Discard, Cancel func()

	Saving bool   // Save has been chosen, and has not succeeded yet
	Since  uint64 // the serial of the last notice before that
}

func (q *Question) lay(u ui, f *frame.Frame) {
	const widest = 440
	bounds := u.Bounds()
	card := bounds.Inset(max(bounds.W-widest, 0)/2, 0)
	words := func(room *canvas.Rect) {
		*room = room.Inset(padding+4, 0)
		q.layWords(u, room, f)
	}
	const buttons = widget.RowHeight + 4
	card = card.Inset(0, max(card.H-u.Measure(card.W, words)-buttons-4*gap, 0)/2)
	u.Panel(bounds, 0, widget.Shade)
	u.FillRounded(card.Inset(-1, -1), widget.Rounding+1, widget.Lit)
	u.FillRounded(card, widget.Rounding, widget.Docked)
	inside := card.Inset(0, gap+2)
	row := inside.CutBottom(buttons).Inset(padding+4, 0)
	u.Scroll("question", inside, words)
	if u.RightButton(&row, widget.Button{Text: "Save (Enter)", On: true}) {
		q.Save()
	}
	if u.RightButton(&row, widget.Button{Text: "Cancel (Esc)"}) {
		q.Cancel()
	}
	if u.LeftButton(&row, widget.Button{Text: "Discard (Ctrl+D)"}) {
		q.Discard()
	}
}

func (q *Question) layWords(u ui, room *canvas.Rect, f *frame.Frame) {
	const mostListed = 6
	u.Paragraph(room, q.Title, widget.Heading, widget.Bright)
	room.CutTop(6)
	for _, line := range f.Unsaved[:min(len(f.Unsaved), mostListed)] {
		u.Label(room.CutTop(widget.Code.LineHeight()), widget.Left, line, widget.Code, widget.Accent)
	}
	if more := len(f.Unsaved) - mostListed; more > 0 {
		u.Paragraph(room, fmt.Sprintf("and %d more", more), widget.Plain, widget.Muted)
	}
	room.CutTop(6)
	status, paint := q.status(f)
	u.Paragraph(room, status, widget.Plain, paint)
}

// status says where a save goes, or why it has not happened.
func (q *Question) status(f *frame.Frame) (string, canvas.Color) {
	if !q.Saving {
		return "Save writes every tuned value to " + f.ParamsPath + ".", widget.Muted
	}
	for _, notice := range slices.Backward(f.Notices) {
		if notice.Serial > q.Since && notice.Kind == frame.WarningLine {
			return notice.Text, widget.Amber
		}
	}
	return "Saving…", widget.Muted
}
