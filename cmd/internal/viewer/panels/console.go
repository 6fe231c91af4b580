package panels

import (
	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

var linePaints = map[frame.LineKind]canvas.Color{
	frame.PrintLine: widget.Bright, frame.InputLine: widget.Muted, frame.ResultLine: widget.Accent,
	frame.NoticeLine: widget.Teal, frame.WarningLine: widget.Amber, frame.ErrorLine: widget.Rose,
}

type console struct {
	prompt  widget.Prompt
	rows    []frame.Line // the lines, wrapped
	width   float64      // to which they were
	cleared uint64       // the serial of the last line that the user has cleared away
}

func (b *Board) promptField() widget.Field {
	return widget.Field{Name: "the prompt", Prompt: &b.console.prompt, Enter: func(line string) {
		b.host.Send(frame.Evaluate{Line: line})
		b.Rewind("console")
	}}
}

// wrapConsole wraps only the lines that are new, since a script may print in every frame.
func (b *Board) wrapConsole(width float64) []frame.Line {
	const mostRows = 40
	c, lines := &b.console, b.Frame.Console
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
		for _, line.Text = range b.Wrap(line.Text+"\n", widget.Code, width, mostRows) {
			c.rows = append(c.rows, line)
		}
	}
	return c.rows
}

func (b *Board) layConsole(r canvas.Rect) {
	heading, lines := b.dockHeading(&r, "Console"), b.Frame.Console
	if b.RightButton(&heading, widget.Button{Text: "Clear"}) && len(lines) > 0 {
		b.console.cleared = lines[len(lines)-1].Serial
	}
	b.Field(r.CutBottom(widget.RowHeight+14).Inset(padding-4, 6), b.promptField())
	rows, pitch := b.wrapConsole(r.W-2*padding), widget.Code.LineHeight()
	// A whole number of rows shows, so that none is cut in half.
	r = r.CutBottom(float64(int((r.H-2)/pitch)) * pitch)
	b.Log("console", r, float64(len(rows))*pitch, func(room *canvas.Rect) {
		for _, row := range rows {
			b.Text(canvas.Point{X: room.X + padding, Y: room.CutTop(pitch).Y}, row.Text, widget.Code, linePaints[row.Kind])
		}
	})
}
