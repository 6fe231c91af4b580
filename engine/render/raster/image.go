package raster

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Border is how many spare pixels lie on each side of an Image's rows, so that no stamp needs clipping.
const Border = 2 * (LargestDot + 1)

const mostPainters = 4

// Image is a picture and its depth buffer. Rows run from the bottom up, with a Border at each end.
// It is not safe for concurrent use.
type Image struct {
	Pixels []uint32 // 0xAARRGGBB
	Depths []uint32 // as depthOf gives them

	width, height int
	bands         []band
}

// Resize gives the image a size. What it shows afterwards is undefined.
func (m *Image) Resize(width, height int) {
	if width == m.width && height == m.height {
		return
	}
	m.width, m.height = width, height
	stride := width + 2*Border
	size := stride * height
	m.Pixels = slices.Grow(m.Pixels[:0], size)[:size]
	m.Depths = slices.Grow(m.Depths[:0], size)[:size]
	m.bands = make([]band, (height+bandRows-1)/bandRows)
	for i := range m.bands {
		bottom, top := i*bandRows, min((i+1)*bandRows, height)
		m.bands[i] = band{
			width: width, stride: stride, bottom: bottom, top: top,
			pixels: m.Pixels[bottom*stride : top*stride], depths: m.Depths[bottom*stride : top*stride],
		}
	}
}

// FlipRows turns a picture upside down.
func FlipRows[T uint8 | uint32](pixels []T, stride int) {
	spare := make([]T, stride)
	for low, high := 0, len(pixels)-stride; low < high; low, high = low+stride, high-stride {
		copy(spare, pixels[low:])
		copy(pixels[low:low+stride], pixels[high:])
		copy(pixels[high:], spare)
	}
}

// Paint draws a batch over the image. Its sprites are balls if rocks is nil.
// Several goroutines share the work, a band at a time.
func (m *Image) Paint(batch Batch, rocks Rocks, view *Projection) {
	m.bin(batch, view)
	var painters sync.WaitGroup
	var taken atomic.Int64
	work := func() {
		var scratch spritePixels
		for next := taken.Add(1); next <= int64(len(m.bands)); next = taken.Add(1) {
			m.bands[next-1].paint(view, rocks, &scratch)
		}
	}
	for range min(runtime.GOMAXPROCS(0), mostPainters) - 1 {
		painters.Go(work)
	}
	work()
	painters.Wait()
}

// bin gives each band the part of a batch that reaches into it.
func (m *Image) bin(batch Batch, view *Projection) {
	for i := range m.bands {
		b := &m.bands[i]
		b.Batch = Batch{b.Dots[:0], b.Sprites[:0], b.Strokes[:0], b.Glows[:0]}
	}
	for _, dot := range batch.Dots {
		m.eachBand(dot.Y, dot.Radius+1.5, func(b *band) { b.Dots = append(b.Dots, dot) })
	}
	for i := range batch.Sprites {
		y, radius, stretch := spriteRows(&batch.Sprites[i], view)
		m.eachBand(y, (spriteReach*radius+0.5)*stretch, func(b *band) { b.Sprites = append(b.Sprites, batch.Sprites[i]) })
	}
	for _, s := range batch.Strokes {
		y, reach := (s.From[1]+s.To[1])/2, abs(s.To[1]-s.From[1])/2+s.Width+1
		m.eachBand(y, reach, func(b *band) { b.Strokes = append(b.Strokes, s) })
	}
	for _, glow := range batch.Glows {
		m.eachBand(glow.Y, glow.Radius, func(b *band) { b.Glows = append(b.Glows, glow) })
	}
}

// eachBand visits the bands that have rows within reach of y.
func (m *Image) eachBand(y, reach float32, visit func(*band)) {
	first, last := Span(y, reach, m.height)
	for i := first / bandRows; first <= last && i <= last/bandRows; i++ {
		visit(&m.bands[i])
	}
}
