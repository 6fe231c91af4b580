package widget

import "rubble/engine/render/canvas"

// Where a label lies across its rectangle.
const (
	Left   = 0.0
	Center = 0.5
	Right  = 1.0
)

// mostLines bounds the work that one text can cause.
const mostLines = 200

// Label paints one line, shortened to fit, half way down a rectangle. Hovering shows what was cut.
// It returns its width.
func (u *UI) Label(r canvas.Rect, align float64, text string, style canvas.Style, paint canvas.Color) float64 {
	width := u.Width(text, style)
	if width > r.W+0.01 {
		u.Tip(r, text)
		if r.W < 2*style.Size {
			return 0
		}
		text = u.Shorten(text, style, r.W)
		width = u.Width(text, style)
	}
	u.Text(canvas.Point{X: r.X + align*(r.W-width), Y: r.Y + (r.H-style.LineHeight())/2}, text, style, paint)
	return width
}

// Paragraph paints wrapped text off the top of the room.
func (u *UI) Paragraph(room *canvas.Rect, text string, style canvas.Style, paint canvas.Color) {
	u.Lines(room, u.Wrap(text, style, room.W, mostLines), style, paint)
}

// Lines paints lines off the top of the room.
func (u *UI) Lines(room *canvas.Rect, lines []string, style canvas.Style, paint canvas.Color) {
	for _, line := range lines {
		row := room.CutTop(style.LineHeight())
		u.Text(canvas.Point{X: row.X, Y: row.Y}, line, style, paint)
	}
}

// Widest returns the width of the longest line.
func (u *UI) Widest(lines []string, style canvas.Style) (width float64) {
	for _, line := range lines {
		width = max(width, u.Width(line, style))
	}
	return width
}

// Figure paints a label and its value off the top of the room. A long label wraps beside the value, and a long
// value goes under the label.
func (u *UI) Figure(room *canvas.Rect, label, value string, paint canvas.Color) {
	width := u.Width(value, Plain)
	if width > 0.6*room.W && width+u.Width(label, Plain)+Gap > room.W {
		u.Paragraph(room, label, Plain, Muted)
		for _, line := range u.Wrap(value, Plain, room.W, mostLines) {
			u.Label(room.CutTop(Plain.LineHeight()), Right, line, Plain, paint)
		}
		return
	}
	u.Text(canvas.Point{X: room.Right() - width, Y: room.Y}, value, Plain, paint)
	u.Lines(room, u.Wrap(label+"\n", Plain, room.W-width-Gap, 4), Plain, Muted)
}

type tip struct {
	about canvas.Rect
	text  string
}

// Tip shows a text while the pointer is in a rectangle.
func (u *UI) Tip(r canvas.Rect, text string) {
	if text != "" && u.Over(r) {
		u.tip = tip{r, text}
	}
}

// drawTip puts the tip beside a widget at the right, where it hides no neighbour, and else under or over it.
func (u *UI) drawTip() {
	if u.tip.text == "" {
		return
	}
	bounds, about := u.Bounds(), u.tip.about
	lines := u.Wrap(u.tip.text, Plain, min(280, bounds.W-4*Gap), 12)
	box := canvas.Rect{X: u.Pointer.X - Gap, Y: about.Bottom() + 6, W: u.Widest(lines, Plain) + 2*Gap, H: float64(len(lines))*Plain.LineHeight() + Gap}
	if about.W > 150 && about.X > box.W+2*Gap {
		box.X, box.Y = about.X-box.W-2*Gap, min(about.Y, bounds.H-box.H-2)
	} else if box.Bottom() > bounds.H {
		box.Y = about.Y - box.H - 6
	}
	box.X, box.Y = max(min(box.X, bounds.W-box.W-2), 2), max(box.Y, 2)
	u.FillRounded(box, Rounding, Lit)
	u.FillRounded(box.Inset(1, 1), Rounding-1, Band)
	room := box.Inset(Gap, Gap/2)
	u.Lines(&room, lines, Plain, Bright)
}
