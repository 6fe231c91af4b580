package render

import (
	"math"

	"rubble/engine/frame"
	"rubble/engine/world"
)

const (
	mostArrows = 500
	// arrowShare is the length of a fast body's arrow at a typical distance, as a share of the picture's height.
	arrowShare = 0.08
	// arrowHead is the length of a barb, in widths of its line.
	arrowHead = 5
)

// arrows draws velocities, from the surface of each body and in proportion to each other.
type arrows struct {
	speeds scale
	chosen []ranked
}

func (a *arrows) draw(p *pen, f *frame.Frame) {
	a.speeds.fitSpeeds(f)
	a.chosen = largest(a.chosen, f.Bodies, mostArrows)
	arrowInk := ink{rgb: inkOf(world.Color{}, &f.Look), opacity: 0.8, width: 1.2}
	unit := arrowShare * p.height / p.focal * p.typical
	for _, chosen := range a.chosen {
		body := &f.Bodies[chosen.index]
		heading := vector(body.Vel).Normalize()
		start := vector(body.Pos).AddScaled(heading, float64(body.Radius))
		// A stray bullet's arrow would cross the whole picture.
		length := unit * min(speedOf(body)/a.speeds.high, 4)
		from, to := p.view.Local(start), p.view.Local(start.AddScaled(heading, length))
		p.line(from, to, arrowInk)
		if from.Z < 0 && p.shows(to) {
			drawBarbs(p, p.spotOf(from), p.spotOf(to), arrowInk)
		}
	}
}

func drawBarbs(p *pen, tail, tip spot, ink ink) {
	x, y := tail[0]-tip[0], tail[1]-tip[1]
	length := math.Hypot(float64(x), float64(y))
	if !(length > 2 && length < math.MaxFloat32) {
		return
	}
	share := float32(min(arrowHead*ink.width*p.scale/length, 0.5))
	for _, side := range [2]float32{-0.45, 0.45} {
		p.join(tip, spot{tip[0] + share*(x+side*y), tip[1] + share*(y-side*x), tip[2]}, ink)
	}
}
