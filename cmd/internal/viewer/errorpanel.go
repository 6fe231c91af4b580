package viewer

import (
	"strings"

	"rubble/engine/render/canvas"
)

const (
	errorAdvice = "Nothing is lost: mend the file and save it."
	errorWidth  = 900.0
)

// drawError shows a script's error at the bottom of the free room, and returns its height. The first line
// is the message; the source line and the traceback follow it, as far as they fit in half the picture.
func drawError(c *canvas.Canvas, text string, free canvas.Rect) float64 {
	box := canvas.Rect{X: free.X, W: min(free.W, errorWidth)}
	width := box.W - 2*padding
	first, rest, _ := strings.Cut(text, "\n")
	most := max(int((free.H/2-3*padding)/codeText.LineHeight()), 4)
	message := c.Wrap(first, headingText, width, most-1)
	source := c.Wrap(rest, codeText, width, most-len(message))

	box.H = 2*padding + float64(len(message))*headingText.LineHeight() + plainText.LineHeight()
	if len(source) > 0 {
		box.H += padding/2 + float64(len(source))*codeText.LineHeight()
	}
	box.Y = max(free.Y+free.H-box.H, free.Y)
	c.FillRounded(box, rounding, errorPanel)
	c.Clip(box, func() {
		at := canvas.Point{X: box.X + padding, Y: box.Y + 0.75*padding}
		at.Y += drawLines(c, at, message, headingText, errorText) + padding/2
		if len(source) > 0 {
			at.Y += drawLines(c, at, source, codeText, bright) + padding/2
		}
		c.Text(at, c.Shorten(errorAdvice, plainText, width), plainText, muted)
	})
	return box.H
}
