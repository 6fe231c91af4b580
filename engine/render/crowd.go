package render

import (
	"math"
	"slices"
	"sync"
)

// A software driver takes about a microsecond for a primitive, however small. So with very many bodies in view,
// the small ones are stamped into one layer here, in a tenth of the time.
const (
	smallestCrowd  = 12000 // bodies in view
	largestInCrowd = 4     // radius in pixels
	stampSteps     = 4     // sizes and positions to a pixel
	crowdBorder    = 2 * (largestInCrowd + 1)
)

// crowd is a layer of specks. It has a border, so that no stamp needs clipping.
type crowd struct {
	stride    int
	pixels    []uint32  // red in the low byte, alpha in the high one and multiplied in; rows from the bottom up
	distances []float32 // of the nearest speck that covers much of the pixel, or 0
}

// dab is a pixel of a stamp: the light on it and the share that it covers, in 256ths.
type dab struct {
	x, y         int8
	solid        bool // it hides the larger bodies behind it
	light, cover uint16
}

// stamps holds a picture of a ball for each radius, and each place within the middle pixel.
var stamps = sync.OnceValue(func() (all *[largestInCrowd*stampSteps + 1][stampSteps][stampSteps][]dab) {
	all = new([largestInCrowd*stampSteps + 1][stampSteps][stampSteps][]dab)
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
			dabs = append(dabs, dab{x: int8(column), y: int8(row), solid: cover > 0.4*opacity*min(radius, 1), light: uint16(256 * light * cover), cover: uint16(256 * cover)})
		}
	}
	return dabs
}

// paint fills the layer with specks, which come farthest first.
func (c *crowd) paint(specks []speck, width, height int) {
	c.stride = width + 2*crowdBorder
	size := c.stride * (height + 2*crowdBorder)
	c.pixels = slices.Grow(c.pixels[:0], size)[:size]
	c.distances = slices.Grow(c.distances[:0], size)[:size]
	clear(c.pixels)
	clear(c.distances)
	stamps := stamps()
	for i := range specks {
		s := &specks[i]
		x, y := int((s.x+crowdBorder)*stampSteps), int((s.y+crowdBorder)*stampSteps)
		column, row := x/stampSteps, y/stampSteps
		if min(column, row) < crowdBorder/2 || column >= width+crowdBorder*3/2 || row >= height+crowdBorder*3/2 {
			continue
		}
		// Two channels to a multiplication: each has 16 bits to grow into.
		redBlue, green := uint32(s.paint[0])|uint32(s.paint[2])<<16, uint32(s.paint[1])
		middle := row*c.stride + column
		for _, dab := range stamps[int(s.radius*stampSteps+0.5)][y%stampSteps][x%stampSteps] {
			at := middle + int(dab.y)*c.stride + int(dab.x)
			if dab.solid {
				c.distances[at] = s.distance
			}
			pixel := &c.pixels[at]
			light, cover := uint32(dab.light), uint32(dab.cover)
			const even, opaque = 0x00ff00ff, 255 << 16
			low := redBlue*light + (*pixel&even)*(256-cover)
			high := green*light + opaque*cover + (*pixel>>8&even)*(256-cover)
			*pixel = (low >> 8 & even) | (high &^ even)
		}
	}
}

// origin returns the index of the first pixel within the border.
func (c *crowd) origin() int { return crowdBorder*c.stride + crowdBorder }
