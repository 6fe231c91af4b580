package render

import (
	"math"

	"rubble/engine/frame"
	"rubble/engine/render/raster"
)

// marks is all that a picture shows of the scene besides the sky and the bodies.
type marks struct {
	strokes []raster.Stroke
	glows   []raster.Glow

	trails   trails
	arrows   arrows
	surfaces surfaces // shared with the wallPass
}

func (m *marks) make(scene Scene, l lens, visible *visibility) {
	f := scene.Frame
	p := &pen{lens: l, typical: float64(visible.typical), strokes: m.strokes[:0]}
	if f.Look.Grid {
		ruleGrid(p, f, scene.Camera.Target)
	}
	outlineBox(p, f)
	m.trails.follow(f)
	m.trails.draw(p, f, &visible.palette)
	drawTies(p, f)
	if f.Space.Flat {
		p.underAll()
	}
	outlineWalls(p, f, m.surfaces, scene.Camera.Target)
	if f.Look.Velocities {
		m.arrows.draw(p, f)
	}
	drawFigures(p, f)
	drawPreview(p, f, scene.NoGhosts)
	if f.Selected.ID != 0 {
		ringSelected(p, &f.Selected, detailOf(f.Look.Shape).outer)
	}
	m.strokes, m.glows = p.strokes, appendStars(m.glows[:0], p, f, &visible.palette)
	if !f.Look.NoFlashes {
		m.glows = appendFlashes(m.glows, p, f.Flashes)
	}
}

// ringSelected draws a ring round a body, over all else, so that it is found even in a crowd.
func ringSelected(p *pen, body *frame.Selection, outer float32) {
	const pieces, gap, smallest = 64, 3, 8 // the last two in points
	centre := p.view.Local(body.Pos)
	pixel := -centre.Z / p.focal
	radius := max(p.drawnRadius(body.Radius, centre)*float64(outer)+gap*p.scale*pixel, smallest*p.scale*pixel)
	sine := radius / centre.Length()
	if !(centre.Z < 0 && sine < 1) {
		return
	}
	// The circle in which the rays from the eye graze a ball of that radius.
	right := centre.Cross(centre.With(1, centre.Y+centre.Length())).Normalize().Scale(radius / math.Sqrt(1-sine*sine))
	up := centre.Normalize().Cross(right)
	first := len(p.strokes)
	for _, ink := range [2]ink{{opacity: 0.6, width: 4.5}, {rgb: selectionInk, opacity: 1, width: 2}} {
		from := centre.Add(right)
		for i := 1.0; i <= pieces; i++ {
			sin, cos := math.Sincos(2 * math.Pi * i / pieces)
			to := centre.AddScaled(right, cos).AddScaled(up, sin)
			p.line(from, to, ink)
			from = to
		}
	}
	p.overAll(first)
}
