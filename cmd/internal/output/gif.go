package output

import (
	"bytes"
	"cmp"
	"compress/lzw"
	"encoding/binary"
	"image"
	"math"
	"slices"
)

const (
	// unchanged is the transparent entry of each palette.
	unchanged = 255
	// shortestDelay is in hundredths of a second. Players show a picture with a shorter one for a tenth.
	shortestDelay = 2
)

// gifVideo writes each picture as it comes, which image/gif cannot. A picture holds only the pixels that differ from
// the one before, in a palette of its own: so what stands still cannot flicker, and what moves gets all the colours.
type gifVideo struct {
	*Draft
	period   float64 // in hundredths of a second
	played   int     // hundredths of a second
	pictures int
	last     *image.RGBA

	colors  colorCounts
	pixels  []int32 // of the changed part: places in colors, or -1
	indices []byte
	packed  bytes.Buffer
}

func newGIF(draft *Draft, size image.Point, rate float64) *gifVideo {
	const eightBitColor, loopForEver = "\x70\x00\x00", "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	g := &gifVideo{Draft: draft, period: min(max(100/rate, shortestDelay), math.MaxUint16-1)}
	g.put(append(appendWords([]byte("GIF89a"), size.X, size.Y), eightBitColor+loopForEver...))
	return g
}

func (g *gifVideo) Add(picture *image.RGBA) error {
	part := g.changedPart(picture)
	g.count(picture, part)
	palette, entryOf := g.colors.reduce(unchanged)
	g.indices = g.indices[:0]
	for _, place := range g.pixels {
		if place < 0 {
			g.indices = append(g.indices, unchanged)
		} else {
			g.indices = append(g.indices, entryOf[place])
		}
	}
	g.last = picture
	g.pictures++
	delay := int(math.Round(float64(g.pictures)*g.period)) - g.played // so that rounding does not add up
	g.played += delay

	const keepAndSeeThrough, ownPaletteOf256, codeBits = "\x21\xf9\x04\x05", 0x87, 8
	head := append(appendWords([]byte(keepAndSeeThrough), delay), unchanged, 0, ',')
	head = append(appendWords(head, part.Min.X, part.Min.Y, part.Dx(), part.Dy()), ownPaletteOf256)
	for _, color := range palette {
		head = append(head, color[:]...)
	}
	g.put(append(append(head, make([]byte, 3*(256-len(palette)))...), codeBits))

	g.packed.Reset()
	packer := lzw.NewWriter(&g.packed, lzw.LSB, codeBits)
	_, err := packer.Write(g.indices)
	err = cmp.Or(err, packer.Close())
	for block := range slices.Chunk(g.packed.Bytes(), 255) {
		g.put(append(append(g.AvailableBuffer(), byte(len(block))), block...))
	}
	g.put([]byte{0})
	return cmp.Or(err, g.Failure())
}

func (g *gifVideo) Commit() error {
	g.put([]byte{';'})
	return g.Draft.Commit()
}

// changedPart returns the rows that differ from the last picture's. A GIF cannot hold less than a pixel.
func (g *gifVideo) changedPart(picture *image.RGBA) image.Rectangle {
	part := picture.Rect
	same := func(y int) bool { return g.last != nil && bytes.Equal(rowOf(picture, y), rowOf(g.last, y)) }
	for part.Dy() > 1 && same(part.Min.Y) {
		part.Min.Y++
	}
	for part.Dy() > 1 && same(part.Max.Y-1) {
		part.Max.Y--
	}
	return part
}

func (g *gifVideo) count(picture *image.RGBA, part image.Rectangle) {
	g.colors.reset()
	g.pixels = g.pixels[:0]
	for at, end := part.Min.Y*picture.Stride, part.Max.Y*picture.Stride; at < end; at += 4 {
		place := int32(-1)
		if color := rgb(picture.Pix[at:]); g.last == nil || color != rgb(g.last.Pix[at:]) {
			place = g.colors.add(color)
		}
		g.pixels = append(g.pixels, place)
	}
}

func (g *gifVideo) put(data []byte) { _, _ = g.Write(data) } // the draft keeps the error

func rowOf(picture *image.RGBA, y int) []byte { return picture.Pix[y*picture.Stride:][:picture.Stride] }

func appendWords(data []byte, words ...int) []byte {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint16(data, uint16(word))
	}
	return data
}
