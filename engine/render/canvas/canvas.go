// Package canvas paints rectangles, lines and text into an image, which can then be shown many times over.
// It needs no GL. Lengths are in points from the top left corner; a point is Scale pixels.
// Nothing in it is safe for concurrent use.
package canvas

import (
	"image"
	"image/color"
	"math"
)

// Color is sRGB with straight alpha.
type Color = color.NRGBA

// Point is a place on the canvas.
type Point struct{ X, Y float64 }

// Canvas is one layer of 2D drawing. Later shapes cover earlier ones.
type Canvas struct {
	pixels image.Rectangle
	scale  float64
	clip   image.Rectangle
	atlas  *atlas
	faces  map[Style]*face
	raster raster
}

// New returns a canvas. Call Begin before drawing on it.
func New() *Canvas {
	return &Canvas{atlas: new(atlas), faces: map[Style]*face{}, raster: raster{image: new(image.RGBA)}}
}

// Begin empties the canvas for a picture of so many pixels, with scale pixels to a point.
func (c *Canvas) Begin(width, height int, scale float64) {
	if scale != c.scale || c.atlas.crowded() {
		c.atlas.clear()
		clear(c.faces)
	}
	c.pixels, c.scale = image.Rect(0, 0, width, height), scale
	c.clip = c.pixels
	c.raster.wipe(c.pixels)
}

// DryRun calls draw, and keeps nothing that it draws. Text can still be measured.
func (c *Canvas) DryRun(draw func()) { c.Clip(Rect{}, draw) }

// Shows reports whether anything drawn in a rectangle could be seen.
func (c *Canvas) Shows(r Rect) bool { return c.Pixels(r).Overlaps(c.clip) }

// Scale returns the pixels to a point.
func (c *Canvas) Scale() float64 { return c.scale }

// Bounds returns the whole canvas.
func (c *Canvas) Bounds() Rect {
	return Rect{W: float64(c.pixels.Dx()) / c.scale, H: float64(c.pixels.Dy()) / c.scale}
}

// Clip calls draw, and shows only what it puts inside the rectangle. Clips nest.
func (c *Canvas) Clip(to Rect, draw func()) {
	outer := c.clip
	c.clip = outer.Intersect(c.Pixels(to))
	draw()
	c.clip = outer
}

// Image returns what has been painted since Begin, and patches outside which it is clear.
func (c *Canvas) Image() (*image.RGBA, []image.Rectangle) { return c.raster.image, c.raster.patches() }

// snap rounds to whole pixels, which keeps edges and letters sharp.
func (c *Canvas) snap(points float64) int { return int(math.Round(points * c.scale)) }

// Pixels returns the pixels that Fill would paint for a rectangle.
func (c *Canvas) Pixels(r Rect) image.Rectangle {
	return image.Rectangle{Min: image.Pt(c.snap(r.X), c.snap(r.Y)), Max: image.Pt(c.snap(r.X+r.W), c.snap(r.Y+r.H))}
}

// stamp covers a rectangle of pixels with paint, through a rectangle of the masks.
func (c *Canvas) stamp(to, mask image.Rectangle, paint Color) {
	if to.Overlaps(c.clip) {
		c.raster.stamp(to, c.clip, c.atlas.image, mask, paint)
	}
}

// Fill paints a rectangle.
func (c *Canvas) Fill(r Rect, paint Color) { c.stamp(c.Pixels(r), solid, paint) }

// FillRounded paints a rectangle with round corners.
func (c *Canvas) FillRounded(r Rect, radius float64, paint Color) {
	box := c.Pixels(r)
	round := min(c.snap(radius), box.Dx()/2, box.Dy()/2)
	if round <= 0 {
		c.stamp(box, solid, paint)
		return
	}
	// The quarters of a disc are the corners; the texels between them stretch to the sides and the middle.
	disc := c.atlas.disc(round)
	cuts := func(lo, hi int) [4]int { return [4]int{lo, lo + round, hi - round, hi} }
	x, y := cuts(box.Min.X, box.Max.X), cuts(box.Min.Y, box.Max.Y)
	u, v := cuts(disc.Min.X, disc.Max.X), cuts(disc.Min.Y, disc.Max.Y)
	for row := range 3 {
		for column := range 3 {
			c.stamp(image.Rect(x[column], y[row], x[column+1], y[row+1]), image.Rect(u[column], v[row], u[column+1], v[row+1]), paint)
		}
	}
}

// Line paints a straight line with smooth edges.
func (c *Canvas) Line(from, to Point, width float64, paint Color) {
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	if !(length > 0) || math.IsInf(length, 0) || c.clip.Empty() {
		return
	}
	c.raster.line(Point{from.X * c.scale, from.Y * c.scale}, Point{to.X * c.scale, to.Y * c.scale}, width*c.scale, c.clip, paint)
}
