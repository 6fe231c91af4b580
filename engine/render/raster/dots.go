package raster

import (
	"math"
	"sync"
)

const (
	// LargestDot is the greatest radius of a Dot, in pixels.
	LargestDot = 4
	stampSteps = 4 // sizes and positions to a pixel
)

// stampPixel is a pixel of a stamp: the light on it and the share that it covers, in 256ths.
type stampPixel struct {
	x, y         int16
	light, cover uint16
}

// stampSet holds a picture of a ball for each radius, and each place within the middle pixel.
type stampSet [LargestDot*stampSteps + 1][stampSteps][stampSteps][]stampPixel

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
func newStamp(x, y, radius float64) (pixels []stampPixel) {
	// However small, a body never fades out altogether.
	opacity, radius := min(max(2*radius, 0.75), 1), max(radius, 0.7)
	for row := -LargestDot - 1; row <= LargestDot+1; row++ {
		for column := -LargestDot - 1; column <= LargestDot+1; column++ {
			right, up := float64(column)+0.5-x, float64(row)+0.5-y
			cover := opacity * min(radius+0.5-math.Hypot(right, up), 1)
			if cover < 0.04 {
				continue
			}
			right, up = right/(radius+0.5), up/(radius+0.5)
			sun := max(-0.68*right+0.56*up+0.473*math.Sqrt(1-right*right-up*up), 0)
			light := min(0.2+0.92*sun*(1.65-0.7*sun), 1)
			pixels = append(pixels, stampPixel{x: int16(column), y: int16(row), light: uint16(256 * light * cover), cover: uint16(256 * cover)})
		}
	}
	return pixels
}

// stamp paints a dot. It writes no depth, as it is too small to hide a line.
func (b *band) stamp(dot *Dot, stamps *stampSet) {
	const reach = Border / 2
	x, y := int((dot.X+Border)*stampSteps), int((dot.Y+Border)*stampSteps)
	column, row := x/stampSteps-Border, y/stampSteps-Border
	if column < -reach || column >= b.width+reach || row < b.bottom-reach || row >= b.top+reach {
		return
	}
	color, depth, middle := packed(dot.Paint), depthOf(dot.Distance), b.index(column, row)
	pixels, depths, stride := b.pixels, b.depths[:len(b.pixels)], b.stride
	for _, p := range stamps[int(dot.Radius*stampSteps+0.5)][y%stampSteps][x%stampSteps] {
		at := middle + int(p.y)*stride + int(p.x)
		if uint(at) >= uint(len(pixels)) || depth > depths[at] {
			continue
		}
		pixels[at] = mixed(pixels[at], color, uint32(p.light), uint32(p.cover))
	}
}
