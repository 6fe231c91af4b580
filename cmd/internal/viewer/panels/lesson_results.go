package panels

import (
	"fmt"
	"slices"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// variantResults keeps what each variant of a lesson has measured, to show it side by side.
type variantResults struct {
	columns []variantColumn // in the order in which they were first run
	running string
	setup   string // all but the variant that an outcome depends on
}

type variantColumn struct {
	variant, setup string
	outcomes       []frame.Outcome
	concluded      bool
}

func (r *variantResults) note(f *frame.Frame) {
	r.running, r.setup = "", fmt.Sprint(f.Reloads)
	for _, control := range f.Controls {
		if control.Name == f.Lesson.Param {
			r.running = control.Value
		} else if control.Tuned {
			r.setup += fmt.Sprintf(" %s=%q", control.Name, control.Value)
		}
	}
	now := variantColumn{r.running, r.setup, slices.Clone(f.Outcomes), f.Lesson.Concluded}
	if at := r.find(r.running); at >= 0 {
		r.columns[at] = now
	} else {
		r.columns = append(r.columns, now)
	}
	r.columns = slices.DeleteFunc(r.columns, func(c variantColumn) bool { return len(c.outcomes) == 0 })
}

func (r *variantResults) find(variant string) int {
	return slices.IndexFunc(r.columns, func(c variantColumn) bool { return c.variant == variant })
}

// progress says what to do next.
func (r *variantResults) progress(f *frame.Frame) string {
	if !f.Lesson.Concluded {
		return "Measuring…"
	}
	for _, variant := range f.Lesson.Variants {
		if r.find(variant) < 0 {
			return "Now try " + variant
		}
	}
	return ""
}

// lay gives each label a row and each variant a column. Where the room is narrow, a label stands above its values.
func (r *variantResults) lay(u ui, room *canvas.Rect, f *frame.Frame) {
	const wide, leastColumn = 600, 60
	if len(r.columns) == 0 {
		return
	}
	room.CutTop(8)
	if len(r.columns) == 1 && r.columns[0].variant == r.running && room.W < wide {
		for _, outcome := range f.Outcomes {
			u.Figure(room, outcome.Label, shownOutcome(outcome), widget.Bright)
		}
		return
	}
	columns, labelWidth := r.columns[max(len(r.columns)-max(int(room.W/leastColumn), 2), 0):], 0.0
	if room.W >= wide {
		labelWidth = 0.35 * room.W
	}
	row := func(label string, cell func(place *canvas.Rect, c variantColumn)) {
		rest := *room
		heading := rest.CutLeft(labelWidth)
		if labelWidth > 0 {
			u.Paragraph(&heading, label, widget.Plain, widget.Muted)
		} else if label != "" {
			u.Paragraph(&rest, label, widget.Small, widget.Muted)
		}
		bottom, width := heading.Y, rest.W/float64(len(columns))
		for _, column := range columns {
			place := rest.CutLeft(width)
			place.W -= 4
			cell(&place, column)
			bottom = max(bottom, place.Y)
		}
		room.CutTop(bottom - room.Y + 2)
		u.Fill(room.CutTop(1), widget.Rule)
		room.CutTop(2)
	}
	row("", func(place *canvas.Rect, c variantColumn) {
		style := widget.Strong
		if u.Width(c.variant, style) > place.W {
			style = widget.Small
		}
		u.Label(place.CutTop(widget.Strong.LineHeight()), widget.Left, c.variant, style, widget.Accent)
	})
	for _, label := range labelsOf(columns) {
		row(label, func(place *canvas.Rect, c variantColumn) {
			text, paint := "–", widget.Bright
			if at := slices.IndexFunc(c.outcomes, func(o frame.Outcome) bool { return o.Label == label }); at >= 0 {
				text = shownOutcome(c.outcomes[at])
			}
			if r.isDoubtful(c) {
				paint = widget.Amber
			}
			u.Paragraph(place, text, widget.Plain, paint)
		})
	}
	if slices.ContainsFunc(columns, r.isDoubtful) {
		u.Paragraph(room, "Amber: cut short, or measured before the last change.", widget.Small, widget.Amber)
	}
}

func (r *variantResults) isDoubtful(c variantColumn) bool {
	return c.variant != r.running && (c.setup != r.setup || !c.concluded)
}

func labelsOf(columns []variantColumn) (labels []string) {
	for _, column := range columns {
		for _, outcome := range column.outcomes {
			if !slices.Contains(labels, outcome.Label) {
				labels = append(labels, outcome.Label)
			}
		}
	}
	return labels
}
