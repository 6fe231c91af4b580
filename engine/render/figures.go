package render

import (
	"math"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// mostFigureStrokes bounds the work of one picture, since a long line or a large circle takes many strokes.
const mostFigureStrokes = 500_000

// inkOf returns a script's colour, or without one what shows best against the sky.
func inkOf(color world.Color, look *frame.Look) [3]uint8 {
	switch {
	case color.A != 0:
		return rgbOf(color)
	case isLight(rgbOf(look.Sky)):
		return [3]uint8{20, 24, 32}
	}
	return [3]uint8{236, 240, 246}
}

func rgbOf(color world.Color) [3]uint8 { return [3]uint8{color.R, color.G, color.B} }

func isLight(rgb [3]uint8) bool { return 3*int(rgb[0])+6*int(rgb[1])+int(rgb[2]) > 1300 }

// drawFigures draws the script's lines. In a flat world they would lie inside the bodies, so there they go on top.
func drawFigures(p *pen, f *frame.Frame) {
	first := len(p.strokes)
	for i := 0; i < len(f.Sketch.Figures) && len(p.strokes)-first < mostFigureStrokes; i++ {
		figure := &f.Sketch.Figures[i]
		ink := ink{rgb: inkOf(figure.Color, &f.Look), opacity: 1, width: figure.Width}
		from, to := p.view.Local(figure.From), p.view.Local(figure.To)
		if figure.Kind == frame.CircleFigure {
			drawCircle(p, from, p.view.Sized(figure.Radius, from), ink)
			continue
		}
		p.line(from, to, ink)
		if figure.Kind == frame.ArrowFigure && from.Z < 0 && p.shows(to) {
			drawBarbs(p, p.spotOf(from), p.spotOf(to), ink)
		}
	}
	if f.Space.Flat {
		p.overAll(first)
	}
}

// drawCircle draws one that faces the camera, in so many pieces that none is a tenth of a pixel off.
func drawCircle(p *pen, centre world.Vec3, radius float64, ink ink) {
	if !(centre.Z < 0) {
		return
	}
	pieces := min(math.Ceil(8+7*math.Sqrt(radius*p.focal/-centre.Z)), 720)
	from := centre.Add(world.Vec3{X: radius})
	for i := 1.0; i <= pieces; i++ {
		sin, cos := math.Sincos(2 * math.Pi * i / pieces)
		to := centre.Add(world.Vec3{X: radius * cos, Y: radius * sin})
		p.line(from, to, ink)
		from = to
	}
}
