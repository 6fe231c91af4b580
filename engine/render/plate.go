package render

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// plateBorder is how many spare pixels lie on each side of a plate's rows, so that no stamp needs clipping.
const plateBorder = 2 * (largestInCrowd + 1)

const mostPainters = 4

// plate is a picture in main memory. A software driver takes about a microsecond for a primitive, however small,
// and shades far more pixels than it covers. So all that is small or thin is painted here, several times faster.
type plate struct {
	width, height, stride int
	pixels                []uint32 // 0xAARRGGBB; rows from the bottom up
	depths                []uint32 // as depthOf gives them
	bands                 []band
}

func (p *plate) resize(width, height int) {
	p.width, p.height, p.stride = width, height, width+2*plateBorder
	size := p.stride * height
	p.pixels = slices.Grow(p.pixels[:0], size)[:size]
	p.depths = slices.Grow(p.depths[:0], size)[:size]
	p.bands = make([]band, (height+bandRows-1)/bandRows)
	for i := range p.bands {
		bottom, top := i*bandRows, min((i+1)*bandRows, height)
		from, to := bottom*p.stride, top*p.stride
		p.bands[i] = band{width: width, stride: p.stride, bottom: bottom, top: top, pixels: p.pixels[from:to], depths: p.depths[from:to]}
	}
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

// deal hands each band what reaches into it.
func (p *plate) deal(visible *visibility, marks *marks, lens *lens) {
	for i := range p.bands {
		b := &p.bands[i]
		b.specks, b.sprites, b.strokes, b.glows = b.specks[:0], b.sprites[:0], b.strokes[:0], b.glows[:0]
	}
	deal(p, visible.specks, func(b *band) *[]speck { return &b.specks }, func(s *speck) (y, reach float32) { return s.y, s.radius + 1.5 })
	deal(p, visible.levels[0], func(b *band) *[]instance { return &b.sprites }, func(body *instance) (y, reach float32) {
		y, radius, stretch := spriteRows(body, lens)
		return y, (spriteReach*radius + 0.5) * stretch
	})
	deal(p, marks.strokes, func(b *band) *[]stroke { return &b.strokes }, func(s *stroke) (y, reach float32) {
		return (s.from[1] + s.to[1]) / 2, abs(s.to[1]-s.from[1])/2 + s.width + 1
	})
	deal(p, marks.glows, func(b *band) *[]speck { return &b.glows }, func(s *speck) (y, reach float32) { return s.y, s.radius })
}

func deal[T speck | instance | stroke](p *plate, items []T, hand func(*band) *[]T, rows func(*T) (y, reach float32)) {
	for i := range items {
		y, reach := rows(&items[i])
		first, last := span(y, reach, p.height)
		for at := first / bandRows; first <= last && at <= last/bandRows; at++ {
			list := hand(&p.bands[at])
			*list = append(*list, items[i])
		}
	}
}

// paint has several goroutines paint what the bands were dealt. Sprites are balls, unless there are rocks.
func (p *plate) paint(lens *lens, rocks rockTexels) {
	var painters sync.WaitGroup
	var taken atomic.Int64
	work := func() {
		var scratch spritePixels
		for next := taken.Add(1); next <= int64(len(p.bands)); next = taken.Add(1) {
			p.bands[next-1].paint(lens, rocks, &scratch)
		}
	}
	for range min(runtime.GOMAXPROCS(0), mostPainters) - 1 {
		painters.Go(work)
	}
	work()
	painters.Wait()
}
