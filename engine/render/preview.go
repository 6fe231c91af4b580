package render

import (
	"rubble/engine/frame"
	"rubble/engine/world"
)

// selectionInk is the colour of the ring round the selected body, and of the path ahead of it.
var selectionInk = [3]uint8{120, 235, 255}

// drawPreview draws the selected body's paths over all else, as they would be lost in a crowd.
func drawPreview(p *pen, f *frame.Frame, noGhost bool) {
	first := len(p.strokes)
	if !noGhost {
		drawPath(p, f.Preview.GhostPath, &f.Space, ink{rgb: inkOf(world.Color{}, &f.Look), opacity: 0.4, width: 1.6})
	}
	drawPath(p, f.Preview.Path, &f.Space, ink{rgb: selectionInk, opacity: 1, width: 2})
	p.overAll(first)
}

func drawPath(p *pen, path []world.Vec3, space *world.Space, ink ink) {
	for i := 1; i < len(path); i++ {
		if path[i] != path[i-1] && !wrapped(path[i].Sub(path[i-1]), space) {
			p.line(p.view.Local(path[i-1]), p.view.Local(path[i]), ink)
		}
	}
}
