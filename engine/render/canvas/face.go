package canvas

import (
	"image"
	"image/draw"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Font is one of the Go fonts, which cover Latin, Greek and Cyrillic.
type Font uint8

// The fonts.
const (
	Regular Font = iota
	Medium
	Mono
)

var fonts = sync.OnceValue(func() (parsed [3]*opentype.Font) {
	for i, file := range [][]byte{Regular: goregular.TTF, Medium: gomedium.TTF, Mono: gomono.TTF} {
		parsed[i] = builtIn(opentype.Parse(file))
	}
	return parsed
})

// builtIn passes on a result that depends only on the fonts compiled in, and so cannot be an error.
func builtIn[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// face is a font at one size in pixels. Its glyphs are drawn into the atlas at that very size, on first use.
type face struct {
	outlines font.Face
	atlas    *atlas
	glyphs   map[rune]glyph
}

type glyph struct {
	box     image.Rectangle // relative to the pen, on the baseline
	mask    image.Rectangle
	advance int
}

func (c *Canvas) face(style Style) *face {
	found := c.faces[style]
	if found == nil {
		options := opentype.FaceOptions{Size: float64(c.snap(style.Size)), DPI: 72, Hinting: font.HintingFull}
		found = &face{outlines: builtIn(opentype.NewFace(fonts()[style.Font], &options)), atlas: c.atlas, glyphs: map[rune]glyph{}}
		c.faces[style] = found
	}
	return found
}

// glyph returns the shape of a character, or the font's mark for one that it lacks.
func (f *face) glyph(character rune) glyph {
	if unicode.IsControl(character) {
		character = ' '
	}
	found, known := f.glyphs[character]
	if known {
		return found
	}
	box, mask, origin, advance, _ := f.outlines.Glyph(fixed.Point26_6{}, character)
	found = glyph{advance: advance.Round()}
	if mask != nil && !box.Empty() {
		found.mask = f.atlas.reserve(box.Size())
		if !found.mask.Empty() {
			found.box = box
			draw.Draw(f.atlas.image, found.mask, mask, origin, draw.Src)
		}
	}
	f.glyphs[character] = found
	return found
}
