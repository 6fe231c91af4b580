package render

import (
	"math"

	"rubble/engine/camera"
	"rubble/engine/render/raster"
	"rubble/engine/world"
)

// longestStroke, in pixels, is so short that depth is nearly linear along a stroke.
const longestStroke = 64

// spot is a place in a picture: pixels from the bottom left corner, and distance over that of a typical body.
type spot [3]float32

// ink is how a line is drawn. Its width is in points.
type ink struct {
	rgb            [3]uint8
	opacity, width float64
}

// pen turns lines in view space into strokes.
type pen struct {
	lens
	typical float64 // the distance of a typical body
	strokes []raster.Stroke
}

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }

// spotOf returns where a point in front of the eye appears.
func (p *pen) spotOf(local world.Vec3) spot {
	scale := p.focal / -local.Z
	return spot{float32(p.width/2 + local.X*scale), float32(p.height/2 + local.Y*scale), float32(min(local.Length()/p.typical, 1e30))}
}

// shows reports whether a point is in the picture. One that is not a number is not.
func (p *pen) shows(local world.Vec3) bool {
	return math.Abs(local.X) < -local.Z*p.view.HalfWidth && math.Abs(local.Y) < -local.Z*p.view.HalfHeight && -local.Z <= math.MaxFloat64
}

// join draws a line between two spots.
func (p *pen) join(from, to spot, ink ink) {
	if opacity := uint8(255 * ink.opacity); opacity > 1 {
		paint := [4]uint8{ink.rgb[0], ink.rgb[1], ink.rgb[2], opacity}
		p.strokes = append(p.strokes, raster.Stroke{From: from, To: to, Width: float32(ink.width * p.scale), Paint: paint})
	}
}

// line draws what the picture shows of a line in view space.
func (p *pen) line(from, to world.Vec3, ink ink) {
	if !p.shows(from) || !p.shows(to) {
		var ok bool
		if from, to, ok = inView(p.view, from, to); !ok {
			return
		}
	}
	start, end := p.spotOf(from), p.spotOf(to)
	length := float64(abs(end[0]-start[0]) + abs(end[1]-start[1]))
	if !(length <= 2*(p.width+p.height)) {
		return // it passes through the eye
	}
	for i, pieces := 1.0, math.Ceil(length/longestStroke); i < pieces; i++ {
		share := i * from.Z / (i*from.Z + (pieces-i)*to.Z) // so that the pieces are equally long on the screen
		next := p.spotOf(from.AddScaled(to.Sub(from), share))
		p.join(start, next, ink)
		start = next
	}
	p.join(start, end, ink)
}

// underAll puts the strokes so far behind all bodies.
func (p *pen) underAll() {
	for i := range p.strokes {
		p.strokes[i].From[2], p.strokes[i].To[2] = 1e6, 1e6
	}
}

// overAll puts the strokes from an index on in front of all bodies.
func (p *pen) overAll(first int) {
	for i := first; i < len(p.strokes); i++ {
		p.strokes[i].From[2], p.strokes[i].To[2] = 0, 0
	}
}

// inView cuts a line of view space down to the part that is in the picture.
func inView(view *camera.View, from, to world.Vec3) (start, end world.Vec3, ok bool) {
	for _, outward := range [4]world.Vec3{
		{X: 1, Z: view.HalfWidth}, {X: -1, Z: view.HalfWidth}, {Y: 1, Z: view.HalfHeight}, {Y: -1, Z: view.HalfHeight},
	} {
		a, b := from.Dot(outward), to.Dot(outward)
		switch {
		case a > 0 && b > 0:
			return from, to, false
		case a > 0:
			from = from.AddScaled(to.Sub(from), a/(a-b))
		case b > 0:
			to = to.AddScaled(from.Sub(to), b/(b-a))
		}
	}
	return from, to, from.Z < 0 && to.Z < 0
}
