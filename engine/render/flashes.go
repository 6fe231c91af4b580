package render

import (
	"math"

	"rubble/engine/frame"
	"rubble/engine/render/raster"
)

const (
	// A flash's radius: the smallest in points, and the largest in pixels.
	smallestFlash, largestFlash = 6, 32
	// flashBudget is how many flashes can be at full brightness. More share it, so that a dense gas only glimmers.
	flashBudget = 12
)

// appendFlashes appends a glow for each flash in view. It starts white, then swells, reddens and fades.
func appendFlashes(glows []raster.Glow, p *pen, flashes []frame.Flash) []raster.Glow {
	brightness := func(flash *frame.Flash) float64 {
		left := 1 - min(max(float64(flash.Age), 0), 1)
		return (0.25 + 0.75*min(max(float64(flash.Strength), 0), 1)) * left * math.Sqrt(left)
	}
	total := 0.0
	for i := range flashes {
		if p.shows(p.view.Local(vector(flashes[i].Pos))) {
			total += brightness(&flashes[i])
		}
	}
	dimming := min(math.Sqrt(flashBudget/total), 1)
	for i := range flashes {
		flash := &flashes[i]
		centre, age := p.view.Local(vector(flash.Pos)), float64(flash.Age)
		if !p.shows(centre) {
			continue
		}
		size := float64(flash.Radius) * (1.3 + 2.4*float64(flash.Strength)*dimming) * (1 + age)
		at := p.spotOf(centre)
		// It lies a little in front, or the two bodies would hide it.
		nearer := max(1-1.5*float64(flash.Radius)/centre.Length(), 0.5)
		if radius := min(max(size*p.focal/-centre.Z, smallestFlash*p.scale), largestFlash); radius > 0 {
			glows = append(glows, raster.Glow{
				X: at[0], Y: at[1], Radius: float32(radius), Distance: at[2] * float32(nearer),
				Paint: [4]uint8{255, uint8(240 - 130*age), uint8(190 - 170*age), uint8(255 * min(2.2*dimming*brightness(flash), 1))},
			})
		}
	}
	return glows
}
