package panels

import (
	"strings"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

var linePaints = map[frame.LineKind]canvas.Color{
	frame.PrintLine: widget.Bright, frame.InputLine: widget.Muted, frame.ResultLine: widget.Accent,
	frame.NoticeLine: widget.Teal, frame.WarningLine: widget.Amber, frame.ErrorLine: widget.Rose,
	frame.DeadlockLine: widget.Amber,
}

type console struct {
	prompt  widget.Prompt
	names   []string     // of the last frame
	rows    []frame.Line // the lines, wrapped
	width   float64      // to which they were wrapped
	cleared uint64       // the serial of the last line that the user has cleared away
}

func (c *console) field(u ui) widget.Field {
	c.prompt.Complete = func(line string) ([]string, int) { return completions(c.names, line) }
	return widget.Field{Name: "the prompt", Prompt: &c.prompt, Enter: func(line string) {
		u.send(frame.Evaluate{Line: line})
		u.Rewind("console")
	}}
}

// wrap wraps only the lines that are new, since a script may print in every frame.
func (c *console) wrap(u ui, lines []frame.Line, width float64) []frame.Line {
	const mostRows = 40
	if width != c.width || len(lines) == 0 {
		c.rows, c.width = nil, width
	}
	for len(c.rows) > 0 && (c.rows[0].Serial < lines[0].Serial || c.rows[0].Serial <= c.cleared) {
		c.rows = c.rows[1:]
	}
	done := c.cleared
	if len(c.rows) > 0 {
		done = c.rows[len(c.rows)-1].Serial
	}
	for _, line := range lines {
		if line.Serial <= done {
			continue
		}
		if line.Kind == frame.InputLine {
			line.Text = "> " + line.Text
		}
		for _, line.Text = range u.Wrap(line.Text+"\n", widget.Code, width, mostRows) {
			c.rows = append(c.rows, line)
		}
	}
	return c.rows
}

func (c *console) lay(u ui, heading, r canvas.Rect, f *frame.Frame) {
	lines := f.Console
	c.names = f.Names
	if u.RightButton(&heading, widget.Button{Text: "Clear"}) && len(lines) > 0 {
		c.cleared = lines[len(lines)-1].Serial
	}
	u.Field(r.CutBottom(widget.RowHeight+14).Inset(padding-4, 6), c.field(u))
	if offered := u.Wrap(strings.Join(c.prompt.Offered, "  "), widget.Code, r.W-2*padding, 4); len(offered) > 0 {
		band := r.CutBottom(float64(len(offered))*widget.Code.LineHeight() + 4)
		u.Fill(band, widget.Band)
		u.Lines(new(band.Inset(padding, 2)), offered, widget.Code, widget.Teal)
	}
	rows, pitch := c.wrap(u, lines, r.W-2*padding), widget.Code.LineHeight()
	// A whole number of rows shows, so that none is cut in half.
	r = r.CutBottom(float64(int((r.H-2)/pitch)) * pitch)
	u.Log("console", r, float64(len(rows))*pitch, func(room *canvas.Rect) {
		for _, row := range rows {
			u.Text(canvas.Point{X: room.X + padding, Y: room.CutTop(pitch).Y}, row.Text, widget.Code, linePaints[row.Kind])
		}
	})
}
