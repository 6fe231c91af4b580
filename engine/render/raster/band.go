package raster

import "math"

// bandRows is small enough for a band to fit in a core's cache. Waiting for memory would take longer than the painting.
const bandRows = 32

// band is the rows of an Image from bottom to top-1, and the part of a batch that reaches into them.
type band struct {
	width, stride  int
	bottom, top    int
	pixels, depths []uint32

	Batch
	checksum uint32 // keeps the compiler from dropping prefetch's reads
}

// paint paints the bodies from far to near, and then the marks.
func (b *band) paint(view *Projection, rocks Rocks, scratch *spritePixels) {
	b.prefetch()
	stamps, dots := stamps(), b.Dots
	for i := range b.Sprites {
		body := &b.Sprites[i]
		for ; len(dots) > 0 && dots[0].Distance > body.Distance; dots = dots[1:] {
			b.stamp(&dots[0], stamps)
		}
		if rocks != nil {
			b.paintRock(body, view, rocks, scratch)
		} else {
			b.paintBall(body, view, scratch)
		}
	}
	for i := range dots {
		b.stamp(&dots[i], stamps)
	}
	for i := range b.Strokes {
		b.paintStroke(&b.Strokes[i])
	}
	for i := range b.Glows {
		b.paintGlow(&b.Glows[i])
	}
}

// prefetch reads a busy band into the cache in order, which is far quicker than a cache miss for each body.
func (b *band) prefetch() {
	const cacheLine, busy = 16, 50
	if len(b.Dots)+len(b.Sprites)+len(b.Strokes) < busy {
		return
	}
	var sum uint32
	for i := 0; i < len(b.pixels); i += cacheLine {
		sum += b.pixels[i] + b.depths[i]
	}
	b.checksum = sum
}

func (b *band) index(column, row int) int { return (row-b.bottom)*b.stride + Border + column }

// rows returns the first and the last of the band's rows whose centres lie within reach of y.
func (b *band) rows(y, reach float32) (first, last int) {
	first, last = Span(y, reach, b.top)
	return max(first, b.bottom), last
}

// depthOf is depthAt of view.glsl, spread over all 32 bits as GL reads a depth buffer.
func depthOf(distance float32) uint32 {
	const most = 40<<23 - 1<<15
	log := min(max(int64(math.Float32bits(distance))-0x3f800000, -most), most)
	return uint32(1<<31 + log*256/40)
}

func packed(paint [4]uint8) uint32 {
	return uint32(paint[0])<<16 | uint32(paint[1])<<8 | uint32(paint[2])
}

// mixed returns color*light + pixel*(1-cover). Light and cover are in 256ths, and light is at most cover.
func mixed(pixel, color, light, cover uint32) uint32 {
	// Two channels to a multiplication: each has 16 bits to grow into.
	const redBlue, green = 0xff00ff, 0xff00
	outer := (color&redBlue)*light + (pixel&redBlue)*(256-cover)
	inner := (color&green)*light + (pixel&green)*(256-cover)
	return 0xff<<24 | outer>>8&redBlue | inner>>8&green
}
