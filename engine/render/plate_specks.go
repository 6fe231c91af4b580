package render

import (
	"math"
	"sync"
)

// With very many bodies in view on a plate, larger ones than usual count as specks.
const (
	smallestCrowd  = 12000 // bodies in view
	largestInCrowd = 4     // radius in pixels
	stampSteps     = 4     // sizes and positions to a pixel
)

// dab is a pixel of a stamp: the light on it and the share that it covers, in 256ths.
type dab struct {
	x, y         int16
	light, cover uint16
}

// stampSet holds a picture of a ball for each radius, and each place within the middle pixel.
type stampSet [largestInCrowd*stampSteps + 1][stampSteps][stampSteps][]dab

var stamps = sync.OnceValue(func() *stampSet {
	all := new(stampSet)
	for size := range all {
		for row := range stampSteps {
			for column := range stampSteps {
				all[size][row][column] = newStamp((float64(column)+0.5)/stampSteps, (float64(row)+0.5)/stampSteps, float64(size)/stampSteps)
			}
		}
	}
	return all
})

// newStamp returns the pixels of a small ball, lit as in light.glsl, whose centre is at x, y within pixel 0, 0.
func newStamp(x, y, radius float64) (dabs []dab) {
	// However small, a body never fades out altogether.
	opacity, radius := min(max(2*radius, 0.75), 1), max(radius, 0.7)
	for row := -largestInCrowd - 1; row <= largestInCrowd+1; row++ {
		for column := -largestInCrowd - 1; column <= largestInCrowd+1; column++ {
			right, up := float64(column)+0.5-x, float64(row)+0.5-y
			cover := opacity * min(radius+0.5-math.Hypot(right, up), 1)
			if cover < 0.04 {
				continue
			}
			right, up = right/(radius+0.5), up/(radius+0.5)
			sun := max(-0.68*right+0.56*up+0.473*math.Sqrt(1-right*right-up*up), 0)
			light := min(0.2+0.92*sun*(1.65-0.7*sun), 1)
			dabs = append(dabs, dab{x: int16(column), y: int16(row), light: uint16(256 * light * cover), cover: uint16(256 * cover)})
		}
	}
	return dabs
}

// stamp paints a speck, which is too small to hide a line.
func (b *band) stamp(s *speck, stamps *stampSet) {
	const reach = plateBorder / 2
	x, y := int((s.x+plateBorder)*stampSteps), int((s.y+plateBorder)*stampSteps)
	column, row := x/stampSteps-plateBorder, y/stampSteps-plateBorder
	if column < -reach || column >= b.width+reach || row < b.bottom-reach || row >= b.top+reach {
		return
	}
	color, depth, middle := packed(s.paint), depthOf(s.distance), b.index(column, row)
	pixels, depths, stride := b.pixels, b.depths[:len(b.pixels)], b.stride
	for _, dab := range stamps[int(s.radius*stampSteps+0.5)][y%stampSteps][x%stampSteps] {
		at := middle + int(dab.y)*stride + int(dab.x)
		if uint(at) >= uint(len(pixels)) || depth > depths[at] {
			continue
		}
		pixels[at] = mixed(pixels[at], color, uint32(dab.light), uint32(dab.cover))
	}
}
