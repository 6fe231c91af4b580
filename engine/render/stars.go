package render

import (
	"cmp"
	"math"
	"slices"

	"rubble/engine/frame"
	"rubble/engine/render/raster"
)

const (
	// haloReach is how far a halo reaches, in radii of its body.
	haloReach = 4
	// smallestStar is the least radius of a body that glows, in points.
	smallestStar = 0.8
)

// starlight is the colour of a body that glows and has none of its own.
var starlight = [3]uint8{255, 214, 140}

// appendStars appends the bodies that glow, farthest first. Each is an unshaded disc in a halo.
func appendStars(glows []raster.Glow, p *pen, f *frame.Frame, colors *palette) []raster.Glow {
	for i := range f.Bodies {
		body := &f.Bodies[i]
		if !body.Glow {
			continue
		}
		centre := localCentre(body, p.view)
		radius := p.drawnRadius(float64(body.Radius), centre)
		if !(-centre.Z > 1.01*radius) {
			continue
		}
		core := float32(max(radius*p.focal/math.Sqrt(centre.Z*centre.Z-radius*radius), smallestStar*p.scale))
		at, reach := p.spotOf(centre), haloReach*core
		if !(abs(at[0]-float32(p.width/2)) < float32(p.width/2)+reach && abs(at[1]-float32(p.height/2)) < float32(p.height/2)+reach) {
			continue
		}
		paint := colors.paintOf(body)
		if body.Color.A == 0 && colors.by == frame.ByBody {
			copy(paint[:], starlight[:])
		}
		paint[3] = 170
		glows = append(glows, raster.Glow{
			X: at[0], Y: at[1], Radius: reach, Core: core, Paint: paint, Distance: at[2] * float32(1-radius/centre.Length()),
		})
	}
	slices.SortFunc(glows, func(a, b raster.Glow) int { return cmp.Compare(b.Distance, a.Distance) })
	return glows
}
