package render

import (
	"math"
	"slices"

	"rubble/engine/render/raster"
)

// occlusionBuffer records which pixels nearer bodies have filled, a bit for each, so that the inside of a pile
// or a crystal is never drawn.
type occlusionBuffer struct {
	width, height int
	stride        int // words to a row
	bits          []uint64
}

func (c *occlusionBuffer) reset(width, height int) {
	c.width, c.height, c.stride = width, height, (width+63)/64
	c.bits = slices.Grow(c.bits[:0], c.stride*height)[:c.stride*height]
	clear(c.bits)
}

// spanBits returns the bits of a word that stand for the pixels from first to last.
func spanBits(word, first, last int) uint64 {
	return math.MaxUint64 << uint(max(first-64*word, 0)) & (math.MaxUint64 >> uint(max(64*word+63-last, 0)))
}

// add fills a disc.
func (c *occlusionBuffer) add(x, y, radius float32) {
	if radius <= 0 {
		return
	}
	top, bottom := raster.Span(y, radius, c.height)
	for row := top; row <= bottom; row++ {
		up := float32(row) + 0.5 - y
		first, last := raster.Span(x, float32(math.Sqrt(math.Abs(float64(radius*radius-up*up)))), c.width)
		for word := first >> 6; word <= last>>6; word++ {
			c.bits[row*c.stride+word] |= spanBits(word, first, last)
		}
	}
}

// covers reports whether all that the screen shows of a square is filled.
func (c *occlusionBuffer) covers(x, y, reach float32) bool {
	top, bottom := raster.Span(y, reach, c.height)
	first, last := raster.Span(x, reach, c.width)
	for word := first >> 6; word <= last>>6; word++ {
		wanted := spanBits(word, first, last)
		for row := top; row <= bottom; row++ {
			if c.bits[row*c.stride+word]&wanted != wanted {
				return false
			}
		}
	}
	return true
}
