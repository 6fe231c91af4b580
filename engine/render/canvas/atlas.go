package canvas

import (
	"image"
	"image/draw"
	"math"
)

const (
	atlasWidth  = 1024
	atlasStart  = 64   // rows; doubled when they are full
	atlasHeight = 8192 // rows at most
)

// solid is a place in the middle of an opaque patch of the atlas.
var solid = image.Rect(1, 1, 1, 1)

// atlas packs masks into rows of one image. A mask keeps its place until clear.
type atlas struct {
	image  *image.Alpha
	next   image.Point
	bottom int // of the row being filled
	discs  map[int]image.Rectangle
}

func (a *atlas) clear() {
	*a = atlas{image: image.NewAlpha(image.Rect(0, 0, atlasWidth, atlasStart)), discs: map[int]image.Rectangle{}}
	draw.Draw(a.image, a.reserve(image.Pt(2, 2)), image.Opaque, image.Point{}, draw.Src)
}

func (a *atlas) crowded() bool { return a.bottom > atlasHeight/2 }

// reserve returns a free rectangle of that size, or an empty one if there is no room.
func (a *atlas) reserve(size image.Point) image.Rectangle {
	if a.next.X+size.X > atlasWidth {
		a.next = image.Pt(0, a.bottom)
	}
	place := image.Rectangle{Min: a.next, Max: a.next.Add(size)}
	if place.Max.X > atlasWidth || place.Max.Y > atlasHeight {
		return image.Rectangle{}
	}
	a.next.X, a.bottom = place.Max.X+1, max(a.bottom, place.Max.Y+1)
	for place.Max.Y > a.image.Rect.Max.Y {
		a.image.Pix = append(a.image.Pix, make([]byte, len(a.image.Pix))...)
		a.image.Rect.Max.Y *= 2
	}
	return place
}

// disc returns a mask of a disc, split into quarters by one opaque row and column.
func (a *atlas) disc(radius int) image.Rectangle {
	place, known := a.discs[radius]
	if known {
		return place
	}
	place = a.reserve(image.Pt(2*radius+1, 2*radius+1))
	fromMiddle := func(i int) float64 { return max(math.Abs(float64(i-radius))-0.5, 0) }
	for y := range place.Dy() {
		for x := range place.Dx() {
			cover := float64(radius) + 0.5 - math.Hypot(fromMiddle(x), fromMiddle(y))
			a.image.Pix[a.image.PixOffset(place.Min.X+x, place.Min.Y+y)] = uint8(255 * min(max(cover, 0), 1))
		}
	}
	a.discs[radius] = place
	return place
}
