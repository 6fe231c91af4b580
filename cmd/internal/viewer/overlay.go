package viewer

import (
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// sight is all that a picture depends on, besides its size.
type sight struct {
	frame   *frame.Frame
	camera  frame.Camera
	fps     float64  // 0 if it is not known
	timings *timings // averages to show in place of the frame's own
	stalled bool     // frames have stopped coming
	hints   bool     // there is a user to tell of the keys
	bare    bool     // the user has hidden the figures
	help    bool
}

// drawOverlay draws what lies over the scene. Panels stack down from the top left and up from the bottom,
// each taking its room from what is free.
func drawOverlay(c *canvas.Canvas, s *sight) {
	free := inset(c.Bounds(), gap)
	drawBadge(c, s, free)
	if s.frame.Error != "" {
		free.H -= drawError(c, s.frame.Error, free) + gap
	} else if s.hints && !s.bare {
		free.H -= drawHints(c, free) + gap
	}
	if !s.bare {
		if height := drawStatus(c, s, free); height > 0 {
			free.Y, free.H = free.Y+height+gap, free.H-height-gap
		}
	}
	drawHUD(c, s.frame.HUD, free)
	if s.help {
		drawHelp(c)
	}
}

// drawBadge says at the top right why nothing moves.
func drawBadge(c *canvas.Canvas, s *sight, free canvas.Rect) {
	var text string
	switch {
	case s.frame.Paused:
		text = "Paused"
	case s.stalled:
		text = "Waiting for the scenario…"
	default:
		return
	}
	width := c.Width(text, headingText) + 2*padding
	box := canvas.Rect{X: free.X + free.W - width, Y: free.Y, W: width, H: headingText.LineHeight() + padding}
	c.FillRounded(box, rounding, amber)
	c.Text(canvas.Point{X: box.X + padding, Y: box.Y + padding/2}, text, headingText, onAmber)
}

// drawHUD shows the script's lines at the top left of the free room.
func drawHUD(c *canvas.Canvas, hud []string, free canvas.Rect) {
	most := int((free.H - padding) / hudText.LineHeight())
	var lines []string
	for _, text := range hud {
		if len(lines) > most {
			break
		}
		lines = append(lines, c.Wrap(text+"\n", hudText, free.W-2*padding, most+1)...)
	}
	if most < 1 || len(lines) == 0 {
		return
	}
	if len(lines) > most {
		lines = append(lines[:most-1], "…")
	}
	width := 0.0
	for _, line := range lines {
		width = max(width, c.Width(line, hudText))
	}
	c.FillRounded(canvas.Rect{X: free.X, Y: free.Y, W: width + 2*padding, H: float64(len(lines))*hudText.LineHeight() + padding}, rounding, panel)
	drawLines(c, canvas.Point{X: free.X + padding, Y: free.Y + padding/2}, lines, hudText, bright)
}

// drawLines returns the height of the lines.
func drawLines(c *canvas.Canvas, at canvas.Point, lines []string, style canvas.Style, paint canvas.Color) float64 {
	for i, line := range lines {
		c.Text(canvas.Point{X: at.X, Y: at.Y + float64(i)*style.LineHeight()}, line, style, paint)
	}
	return float64(len(lines)) * style.LineHeight()
}

func inset(r canvas.Rect, by float64) canvas.Rect {
	return canvas.Rect{X: r.X + by, Y: r.Y + by, W: r.W - 2*by, H: r.H - 2*by}
}
