package viewer

import (
	"fmt"
	"strconv"
	"strings"

	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

const statusWidth = 216.0

// figure is a row of the status panel.
type figure struct{ label, value string }

// drawStatus draws the run's figures at the top left of the free room, and returns their height.
// It draws nothing where they would crowd out the scene.
func drawStatus(c *canvas.Canvas, s *sight, free canvas.Rect) float64 {
	groups := figuresOf(s)
	height := 1.5*padding + headingText.LineHeight()
	for _, group := range groups {
		height += padding + float64(len(group))*plainText.LineHeight()
	}
	if s.frame.Threads.Mode == "" || free.W < 2*statusWidth || free.H < height {
		return 0
	}
	c.FillRounded(canvas.Rect{X: free.X, Y: free.Y, W: statusWidth, H: height}, rounding, panel)
	row := canvas.Rect{X: free.X + padding, Y: free.Y + 0.75*padding, W: statusWidth - 2*padding, H: headingText.LineHeight()}
	heading := figure{label: s.frame.Title}
	if s.fps > 0 {
		heading.value = fmt.Sprintf("%.0f fps", s.fps)
		if s.fps < 9.5 {
			heading.value = fmt.Sprintf("%.1f fps", s.fps)
		}
	}
	drawFigure(c, row, heading, headingText, bright, accent)
	row.Y, row.H = row.Y+row.H, plainText.LineHeight()
	for _, group := range groups {
		c.Fill(canvas.Rect{X: row.X, Y: row.Y + padding/2, W: row.W, H: 1}, rule)
		row.Y += padding
		for _, figure := range group {
			drawFigure(c, row, figure, plainText, muted, bright)
			row.Y += row.H
		}
	}
	return height
}

// drawFigure puts the value at the right of a row, and as much of the label as fits at its left.
func drawFigure(c *canvas.Canvas, row canvas.Rect, f figure, style canvas.Style, labelPaint, valuePaint canvas.Color) {
	width := c.Width(f.value, style)
	c.Text(canvas.Point{X: row.X + row.W - width, Y: row.Y}, f.value, style, valuePaint)
	c.Text(canvas.Point{X: row.X, Y: row.Y}, c.Shorten(f.label, style, row.W-width-padding/2), style, labelPaint)
}

func figuresOf(s *sight) [][]figure {
	f, times := s.frame, timingsOf(s.frame)
	if s.timings != nil {
		times = *s.timings
	}
	groups := [][]figure{
		{
			{"bodies", grouped(uint64(len(f.Bodies)))},
			{"hits", grouped(f.Hits)},
			{"time", clock(f.Time, f.Space.Dt)},
		},
		{
			{"threads", threading(f.Threads)},
			{"step", milliseconds(times.step)},
			{passLabel("collision", f.Threads.Collisions), milliseconds(times.collisions)},
			{passLabel("movement", f.Threads.Movement), milliseconds(times.movement)},
		},
	}
	if held := append(holdFigures("collisions", f.Collisions.Hold), holdFigures("movement", f.Movement.Hold)...); len(held) > 0 {
		groups = append(groups, held)
	}
	return groups
}

// holdFigures tells where a worker stands, if it is held.
func holdFigures(name string, hold frame.Hold) []figure {
	if !hold.On {
		return nil
	}
	figures := []figure{{name + " at", string(hold.Point)}}
	switch a, b := hold.Bodies[0], hold.Bodies[1]; {
	case hold.Blocked.For != "":
		figures = append(figures, figure{"needs", strings.TrimPrefix(hold.Blocked.For, "the ")})
	case b != 0:
		figures = append(figures, figure{"with bodies", fmt.Sprintf("%d, %d", a, b)})
	case a != 0:
		figures = append(figures, figure{"with body", fmt.Sprint(a)})
	}
	return figures
}

func threading(threads world.Threads) string {
	if size := threads.TeamSize(); size > 1 && threads.Mode != world.Inline {
		return fmt.Sprintf("%s × %d", threads.Mode, size)
	}
	return string(threads.Mode)
}

// passLabel adds how often a throttled worker is signalled.
func passLabel(name string, worker world.Worker) string {
	if worker.Skip > 0 {
		return fmt.Sprintf("%s pass, 1 in %d", name, worker.Skip+1)
	}
	return name + " pass"
}

func milliseconds(ms float64) string {
	switch {
	case ms >= 100:
		return fmt.Sprintf("%.0f ms", ms)
	case ms < 0.1:
		return fmt.Sprintf("%.3f ms", ms)
	}
	return fmt.Sprintf("%.2f ms", ms)
}

// clock writes a time, in whatever unit, so that each step shows.
func clock(time, dt float64) string {
	if time == 0 || dt >= 0.01 && time < 1e7 {
		return fmt.Sprintf("%.2f", time)
	}
	return fmt.Sprintf("%.4e", time)
}

// grouped writes a count with commas between its thousands.
func grouped(count uint64) string {
	digits := strconv.FormatUint(count, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
