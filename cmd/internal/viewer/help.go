package viewer

import "rubble/engine/render/canvas"

const hintLine = "Drag to orbit  ·  Scroll to zoom  ·  Space to pause  ·  F1 for all keys"

var mouseHelp = []figure{
	{"Drag", "Orbit"},
	{"Right or Shift drag", "Pan"},
	{"Scroll", "Zoom"},
	{"Click", "Goes to the scenario's on_click"},
}

// drawHints names the first controls at the bottom left of the free room, if they fit, and returns their height.
func drawHints(c *canvas.Canvas, free canvas.Rect) float64 {
	box := canvas.Rect{X: free.X, W: c.Width(hintLine, plainText) + 2*padding, H: plainText.LineHeight() + padding/2}
	if box.W > free.W {
		return 0
	}
	box.Y = free.Y + free.H - box.H
	c.FillRounded(box, rounding, panel)
	c.Text(canvas.Point{X: box.X + padding, Y: box.Y + padding/4}, hintLine, plainText, muted)
	return box.H
}

// drawHelp lists the controls in the middle of the picture.
func drawHelp(c *canvas.Canvas) {
	rows := append([]figure(nil), mouseHelp...)
	for _, shortcut := range shortcuts {
		rows = append(rows, figure{shortcut.label, shortcut.help})
	}
	var labels, values float64
	for _, row := range rows {
		labels, values = max(labels, c.Width(row.label, headingText)), max(values, c.Width(row.value, hudText))
	}
	bounds, pitch := c.Bounds(), hudText.LineHeight()+2
	box := canvas.Rect{W: labels + values + 6*padding, H: float64(len(rows))*pitch + 3*padding}
	box.X, box.Y = max((bounds.W-box.W)/2, 0), max((bounds.H-box.H)/2, 0)
	c.FillRounded(box, rounding, solidPanel)
	for i, row := range rows {
		y := box.Y + 1.5*padding + float64(i)*pitch
		c.Text(canvas.Point{X: box.X + 2*padding, Y: y}, row.label, headingText, accent)
		c.Text(canvas.Point{X: box.X + 4*padding + labels, Y: y}, row.value, hudText, bright)
	}
}
