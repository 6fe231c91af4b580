package panels

import (
	"slices"
	"strconv"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// stepLog lists the steps, each under its thread's column.
type stepLog struct {
	subject    string
	done, rows int // when it last scrolled by itself
}

func (l *stepLog) lay(u ui, r canvas.Rect, view *frame.Stepping, places map[string]float64) {
	const name, pitch = "steps", 18.0
	if len(view.Log) == 0 {
		advice := "No step has been taken yet. Press a thread's button to take one."
		u.Paragraph(new(r.Inset(padding, 4)), advice, widget.Plain, widget.Muted)
		return
	}
	// A whole number of rows shows, so that none is cut in half.
	rows := max(int(r.H/pitch), 1)
	r.H = float64(rows) * pitch
	if l.subject != view.Subject || l.done != view.Done || l.rows != rows {
		l.subject, l.done, l.rows = view.Subject, view.Done, rows
		// The last step that has happened shows, and a few of those to come.
		through := view.Done - view.Log[0].Number + 1 + rows/3
		u.ScrollTo(name, float64(min(through, len(view.Log))-rows)*pitch, float64(len(view.Log))*pitch)
	}
	u.Scroll(name, r, func(room *canvas.Rect) {
		for i := range view.Log {
			if row := room.CutTop(pitch).Inset(padding, 0); u.Shows(row) {
				layStep(u, row, &view.Log[i], view, places)
			}
		}
	})
}

func layStep(u ui, row canvas.Rect, step *frame.Step, view *frame.Stepping, places map[string]float64) {
	paint, named := widget.Bright, widget.Bright
	if at := slices.IndexFunc(view.Columns, func(c frame.Column) bool { return c.Thread == step.Thread }); at >= 0 {
		named = threadPaint(view.Columns[at].Color)
	}
	isOrder := view.Schedule != ""
	switch {
	case step.Number == view.Done:
		u.FillRounded(row, 3, widget.Raised)
	case isOrder && u.Over(row):
		u.FillRounded(row, 3, widget.Band)
	}
	if step.Number > view.Done {
		paint = widget.Muted
		paint.A, named.A = 140, 140
	}
	if isOrder && u.Pressed(row) {
		u.send(frame.SeekStep{By: step.Number - view.Done})
	}
	u.Tip(row, step.Place)
	number := strconv.Itoa(step.Number)
	u.Label(row.CutLeft(max(u.Width(number, widget.Small), 16)+4), widget.Right, number, widget.Small, widget.Muted)
	row.CutLeft(6)
	// A long text begins further left, rather than be cut.
	who := u.Width(step.Thread+" ", widget.Strong)
	start := min(places[step.Thread]+18, row.Right()-who-u.Width(step.Text, widget.Plain)-4)
	row.CutLeft(max(start-row.X, 0))
	u.Label(row, widget.Left, step.Thread, widget.Strong, named)
	row.CutLeft(who)
	u.Label(row, widget.Left, step.Text, widget.Plain, paint)
}
