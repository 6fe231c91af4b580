package render

import "math"

// bandRows is so few that a band fits in a core's cache: waiting for memory would take longer than the painting.
const bandRows = 32

// band is the rows of a plate from bottom up to, but without, top, and what is to be painted on them.
type band struct {
	width, stride  int
	bottom, top    int
	pixels, depths []uint32

	specks, glows []speck
	sprites       []instance
	strokes       []stroke
	warmth        uint32 // keeps the compiler from dropping warm's reads
}

// paint paints the bodies from far to near, and then the marks.
func (b *band) paint(lens *lens, rocks rockTexels, scratch *spritePixels) {
	b.warm()
	stamps, specks := stamps(), b.specks
	for i := range b.sprites {
		body := &b.sprites[i]
		for ; len(specks) > 0 && specks[0].distance > body.distance; specks = specks[1:] {
			b.stamp(&specks[0], stamps)
		}
		if rocks != nil {
			b.paintRock(body, lens, rocks, scratch)
		} else {
			b.paintBall(body, lens, scratch)
		}
	}
	for i := range specks {
		b.stamp(&specks[i], stamps)
	}
	for i := range b.strokes {
		b.paintStroke(&b.strokes[i])
	}
	for i := range b.glows {
		b.paintGlow(&b.glows[i])
	}
}

// warm brings a busy band into the cache in order, which is far quicker than piece by piece.
func (b *band) warm() {
	const cacheLine, busy = 16, 50
	if len(b.specks)+len(b.sprites)+len(b.strokes) < busy {
		return
	}
	var sum uint32
	for i := 0; i < len(b.pixels); i += cacheLine {
		sum += b.pixels[i] + b.depths[i]
	}
	b.warmth = sum
}

func (b *band) index(column, row int) int { return (row-b.bottom)*b.stride + plateBorder + column }

// rows returns the first and the last of the band's rows whose centres lie within reach of y.
func (b *band) rows(y, reach float32) (first, last int) {
	first, last = span(y, reach, b.top)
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

// mixed returns a color times light, over what cover leaves of a pixel. Both are in 256ths, and light is the smaller.
func mixed(pixel, color, light, cover uint32) uint32 {
	// Two channels to a multiplication: each has 16 bits to grow into.
	const redBlue, green = 0xff00ff, 0xff00
	outer := (color&redBlue)*light + (pixel&redBlue)*(256-cover)
	inner := (color&green)*light + (pixel&green)*(256-cover)
	return 0xff<<24 | outer>>8&redBlue | inner>>8&green
}
