package panels

import (
	"slices"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

const paneHeadingHeight = 26.0

// runInks tell the runs of a comparison apart, in the headings of their panes and in the plots.
var runInks = [...]canvas.Color{widget.Accent, widget.Rose, widget.Teal, widget.Violet}

// layPanes divides the scene among the runs of a comparison, and returns the room for each one's picture.
func layPanes(u ui, scene canvas.Rect, f *frame.Frame) (panes []canvas.Rect) {
	if len(f.Copies) == 0 {
		return []canvas.Rect{scene}
	}
	rows := len(f.Copies)/2 + 1
	for i := range 2 * rows {
		cell := canvas.Rect{W: scene.W / 2, H: scene.H / float64(rows)}
		cell.X, cell.Y = scene.X+float64(i%2)*cell.W, scene.Y+float64(i/2)*cell.H
		if i > len(f.Copies) {
			u.Panel(cell, 0, widget.Docked)
			continue
		}
		heading := cell.CutTop(min(paneHeadingHeight, cell.H))
		u.Panel(heading, 0, widget.Band)
		if i == 1 && layCloser(u, new(heading.Inset(gap, 0))) {
			u.send(frame.Compare{})
		}
		u.Label(heading.Inset(3*gap, 0), widget.Center, f.Run(i).Label, widget.Strong, runInks[i])
		if i%2 == 1 {
			u.Fill(canvas.Rect{X: cell.X, Y: heading.Y, W: 1, H: heading.H + cell.H}, widget.Lit)
		}
		if i > 0 {
			layHUD(u, cell.Inset(gap, gap), f.Run(i).HUD)
		}
		panes = append(panes, cell)
	}
	return panes
}

// comparer is the form under a param's control that starts a comparison.
type comparer struct {
	name   string // of the param whose form is open, or ""
	values string
}

// layButton takes the button that opens the form off the left of a control's row.
func (c *comparer) layButton(u ui, row *canvas.Rect, control *frame.Control, compared string) {
	r, paint, tip := row.CutLeft(22), widget.Muted, "Compare some values side by side"
	if compared == control.Name {
		paint, tip = widget.Accent, "Stop comparing. The control tunes the first of the runs"
	} else if c.name == control.Name {
		paint, tip = widget.Bright, "" // it would cover the form
	} else if u.Over(r) {
		paint = widget.Bright
	}
	u.Draw(widget.Panes, r, paint)
	u.Tip(r, tip)
	switch {
	case !u.Pressed(r):
	case compared == control.Name:
		u.send(frame.Compare{})
	case c.name == control.Name:
		c.name = ""
	default:
		c.name, c.values = control.Name, control.Value+", "+anotherValue(control)
	}
}

func (c *comparer) layForm(u ui, room *canvas.Rect, control *frame.Control) {
	if c.name != control.Name {
		return
	}
	room.CutTop(4)
	row := room.CutTop(widget.RowHeight)
	if u.RightButton(&row, widget.Button{Text: "Compare", Tip: "Restart with a run for each of these 2 to 4 values"}) {
		u.send(frame.Compare{Name: c.name, Values: c.values})
		c.name = ""
	}
	u.Field(row, widget.Field{Name: "values of " + control.Name, Text: c.values, Enter: func(text string) { c.values = text }})
}

// anotherValue suggests one to compare with: the default, another choice, or one in the other half of the slider.
func anotherValue(c *frame.Control) string {
	other := slices.IndexFunc(c.Choices, func(choice string) bool { return choice != c.Value })
	switch {
	case c.Value != c.Default || c.Kind == frame.TextControl:
		return c.Default
	case other >= 0:
		return c.Choices[other]
	case c.Kind == frame.BooleanControl && c.Value == "true":
		return "false"
	case c.Kind == frame.BooleanControl:
		return "true"
	}
	within, share := sliderRange(c), 0.75
	if within.Share(c.Number) > 0.5 {
		share = 0.25
	}
	return typed(within.At(share), -1)
}
