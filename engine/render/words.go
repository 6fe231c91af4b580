package render

import (
	"math"
	"slices"
	"strings"

	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

const (
	// mostLabels is how many one picture shows, and mostLabelTries how many in view look for room.
	mostLabels, mostLabelTries = 300, 3000
	// wordMargin is the room in points between words and the edge of the picture.
	wordMargin = 14
)

var labelStyle = canvas.Style{Font: canvas.Medium, Size: 13}

// scribe paints words. They are painted anew for each picture, since they move with the bodies.
type scribe struct {
	*canvas.Canvas
	lens *lens
	look *frame.Look
}

// letter paints a frame's labels and texts on a canvas.
func letter(c *canvas.Canvas, f *frame.Frame, l *lens) {
	c.Begin(int(l.width), int(l.height), l.scale)
	s := scribe{c, l, &f.Look}
	s.writeLabels(f)
	s.writeTexts(f.Sketch.Texts)
}

// place returns where a point of view space lies on the canvas, and whether that is in the picture or near it.
func (s scribe) place(local world.Vec3) (at canvas.Point, near bool) {
	x, y := s.lens.view.Screen(local)
	return canvas.Point{X: x * s.Bounds().W, Y: y * s.Bounds().H}, local.Z < 0 && math.Abs(x-0.5) < 1.5 && math.Abs(y-0.5) < 1.5
}

// writeLabels puts each label on the first side of its body where it covers no other. Older bodies choose first.
func (s scribe) writeLabels(f *frame.Frame) {
	var taken []canvas.Rect
	tries := 0
	for _, label := range f.Labels {
		body := &f.Bodies[label.Body]
		centre := localCentre(body, s.lens.view)
		at, near := s.place(centre)
		if !near || !s.Bounds().Holds(at) {
			continue
		}
		tries++
		if tries > mostLabelTries || len(taken) == mostLabels {
			return
		}
		off := s.lens.drawnRadius(float64(body.Radius), centre)*s.lens.focal/-centre.Z/s.Scale() + 5
		w, h := s.Width(label.Text, labelStyle), labelStyle.LineHeight()
		for _, side := range [4]canvas.Point{{X: off, Y: -h / 2}, {X: -off - w, Y: -h / 2}, {X: -w / 2, Y: -off - h}, {X: -w / 2, Y: off}} {
			box := canvas.Rect{X: at.X + side.X, Y: at.Y + side.Y, W: w, H: h}
			covers := func(other canvas.Rect) bool { shared := box.Intersect(other); return shared.W > 0 && shared.H > 2 }
			if (side.X < 0 || box.Right() <= s.Bounds().W) && !slices.ContainsFunc(taken, covers) {
				taken = append(taken, box)
				s.write(canvas.Point{X: box.X, Y: box.Y}, label.Text, labelStyle, world.Color{})
				break
			}
		}
	}
}

// writeTexts stacks the texts of each place in the picture, in the order of their calls.
func (s scribe) writeTexts(texts []frame.Text) {
	var heights [frame.AtBottom + 1]float64
	for i := range texts {
		heights[texts[i].Place] += heightOf(&texts[i])
	}
	bounds := s.Bounds()
	next := [...]float64{
		frame.AtTop: wordMargin, frame.AtCenter: (bounds.H - heights[frame.AtCenter]) / 2,
		frame.AtBottom: bounds.H - wordMargin - heights[frame.AtBottom],
	}
	for i := range texts {
		text := &texts[i]
		if text.Place != frame.AtPoint {
			s.writeCentred(canvas.Point{X: bounds.W / 2, Y: next[text.Place]}, text)
			next[text.Place] += heightOf(text)
		} else if at, near := s.place(s.lens.view.Local(text.At)); near {
			s.writeCentred(canvas.Point{X: at.X, Y: at.Y - heightOf(text)/2}, text)
		}
	}
}

func styleOf(text *frame.Text) canvas.Style {
	return canvas.Style{Font: canvas.Medium, Size: math.Round(text.Size)}
}

func heightOf(text *frame.Text) float64 {
	return float64(strings.Count(text.Text, "\n")+1) * styleOf(text).LineHeight()
}

func (s scribe) writeCentred(top canvas.Point, text *frame.Text) {
	style := styleOf(text)
	for line := range strings.SplitSeq(text.Text, "\n") {
		s.write(canvas.Point{X: top.X - s.Width(line, style)/2, Y: top.Y}, line, style, text.Color)
		top.Y += style.LineHeight()
	}
}

// write paints a line over a shadow, which keeps it legible on a body of its own colour.
func (s scribe) write(at canvas.Point, line string, style canvas.Style, color world.Color) {
	rgb := inkOf(color, s.look)
	if isLight(rgb) {
		s.Text(canvas.Point{X: at.X + 1, Y: at.Y + 1}, line, style, canvas.Color{A: 170})
	}
	s.Text(at, line, style, opaque(rgb))
}
