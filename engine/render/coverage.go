package render

import (
	"math"
	"slices"
)

// coverage records which pixels nearer bodies have filled, a bit for each, so that the inside of a pile
// or a crystal is never drawn.
type coverage struct {
	width, height int
	stride        int // words to a row
	bits          []uint64
}

func (c *coverage) reset(width, height int) {
	c.width, c.height, c.stride = width, height, (width+63)/64
	c.bits = slices.Grow(c.bits[:0], c.stride*height)[:c.stride*height]
	clear(c.bits)
}

// span returns the first and the last of count pixels whose centres lie within reach of middle.
func span(middle, reach float32, count int) (first, last int) {
	return max(int(middle-reach+0.5), 0), min(max(int(middle+reach+0.5), 0), count) - 1
}

// spanBits returns the bits of a word that stand for the pixels from first to last.
func spanBits(word, first, last int) uint64 {
	return math.MaxUint64 << uint(max(first-64*word, 0)) & (math.MaxUint64 >> uint(max(64*word+63-last, 0)))
}

// add fills a disc.
func (c *coverage) add(x, y, radius float32) {
	if radius <= 0 {
		return
	}
	top, bottom := span(y, radius, c.height)
	for row := top; row <= bottom; row++ {
		up := float32(row) + 0.5 - y
		first, last := span(x, float32(math.Sqrt(math.Abs(float64(radius*radius-up*up)))), c.width)
		for word := first >> 6; word <= last>>6; word++ {
			c.bits[row*c.stride+word] |= spanBits(word, first, last)
		}
	}
}

// covers reports whether all that the screen shows of a square is filled.
func (c *coverage) covers(x, y, reach float32) bool {
	top, bottom := span(y, reach, c.height)
	first, last := span(x, reach, c.width)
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
