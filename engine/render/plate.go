package render

import (
	"math"
	"runtime"
	"slices"
	"sync"
)

// plateBorder is how many spare pixels lie on each side of a plate's rows, so that no stamp needs clipping.
const plateBorder = 2 * (largestInCrowd + 1)

// plate is a picture in main memory. A software driver takes about a microsecond for a primitive, however small,
// and shades far more pixels than it covers. So all that is small or thin is painted here, several times faster.
type plate struct {
	width, height, stride int
	pixels                []uint32 // 0xAARRGGBB; rows from the bottom up
	depths                []uint32 // as depthOf gives them
}

func (p *plate) resize(width, height int) {
	p.width, p.height, p.stride = width, height, width+2*plateBorder
	size := p.stride * height
	p.pixels = slices.Grow(p.pixels[:0], size)[:size]
	p.depths = slices.Grow(p.depths[:0], size)[:size]
}

// flip turns the picture upside down.
func (p *plate) flip() {
	spare := make([]uint32, p.stride)
	for low, high := 0, len(p.pixels)-p.stride; low < high; low, high = low+p.stride, high-p.stride {
		copy(spare, p.pixels[low:])
		copy(p.pixels[low:low+p.stride], p.pixels[high:])
		copy(p.pixels[high:], spare)
	}
}

// band is the rows of a plate from bottom up to, but without, top.
type band struct {
	width, stride  int
	bottom, top    int
	pixels, depths []uint32
}

// inBands has several goroutines paint the plate, each its own rows.
func (p *plate) inBands(paint func(*band)) {
	count := min(runtime.GOMAXPROCS(0), 4)
	var painters sync.WaitGroup
	for i := range count {
		bottom, top := p.height*i/count, p.height*(i+1)/count
		painters.Add(1)
		go func() {
			defer painters.Done()
			from, to := bottom*p.stride, top*p.stride
			paint(&band{width: p.width, stride: p.stride, bottom: bottom, top: top, pixels: p.pixels[from:to], depths: p.depths[from:to]})
		}()
	}
	painters.Wait()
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

// paintBodies paints the specks and the sprites, from far to near.
func (b *band) paintBodies(specks []speck, sprites []instance, paintSprite func(*band, *instance)) {
	stamps, next := stamps(), 0
	for i := range specks {
		for ; next < len(sprites) && sprites[next].distance > specks[i].distance; next++ {
			paintSprite(b, &sprites[next])
		}
		b.stamp(&specks[i], stamps)
	}
	for ; next < len(sprites); next++ {
		paintSprite(b, &sprites[next])
	}
}
