package render

import (
	"rubble/engine/frame"
	"rubble/engine/world"
)

var boxInk = ink{rgb: [3]uint8{130, 165, 220}, opacity: 0.28, width: 1}

func walled(space *world.Space) bool {
	return space.Boundary == world.Reflect || space.Boundary == world.Wrap
}

// outlineBox draws the edges of the world's box, if the look asks for them.
func outlineBox(p *pen, f *frame.Frame) {
	if f.Look.Box == frame.BoxHidden || f.Look.Box == frame.BoxIfWalled && !walled(&f.Space) {
		return
	}
	half := f.Space.Size.Scale(0.5)
	for axis := range 3 {
		u, v := (axis+1)%3, (axis+2)%3
		for _, side := range [4][2]float64{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
			end := half.With(u, side[0]*half.At(u)).With(v, side[1]*half.At(v))
			p.line(p.view.Local(end.With(axis, -half.At(axis))), p.view.Local(end), boxInk)
		}
	}
}
