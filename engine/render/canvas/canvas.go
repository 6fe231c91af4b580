// Package canvas collects rectangles, lines and text as triangles, for the renderer to draw in a few calls.
// One made by NewRaster paints pixels instead. It needs no GL. Lengths are in points from the top left corner; a point is Scale pixels.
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

// Vertex is a corner of a triangle. Its colour is seen through the mask at Texel.
type Vertex struct {
	Pixel, Texel [2]float32
	Color        Color
}

// Batch is a run of vertices that share a clip rectangle, in pixels.
type Batch struct {
	First, Count int
	Clip         image.Rectangle
}

// Canvas is one layer of 2D drawing. Later shapes cover earlier ones.
type Canvas struct {
	pixels   image.Rectangle
	scale    float64
	clip     image.Rectangle
	vertices []Vertex
	batches  []Batch
	atlas    *atlas
	faces    map[Style]*face
	raster   *raster // nil if the canvas collects triangles
}

// New returns a canvas. Call Begin before drawing on it.
func New() *Canvas { return &Canvas{atlas: newAtlas(), faces: map[Style]*face{}} }

// Begin empties the canvas for a picture of so many pixels, with scale pixels to a point.
func (c *Canvas) Begin(width, height int, scale float64) {
	if scale != c.scale || c.atlas.crowded() {
		c.atlas.clear()
		clear(c.faces)
	}
	c.pixels, c.scale = image.Rect(0, 0, width, height), scale
	c.clip = c.pixels
	c.vertices, c.batches = c.vertices[:0], c.batches[:0]
	if c.raster != nil {
		c.raster.wipe(c.pixels)
	}
}

// Rehearse calls draw, and keeps nothing that it draws. Text is measured as ever.
func (c *Canvas) Rehearse(draw func()) { c.Clip(Rect{}, draw) }

// Shows reports whether anything drawn in a rectangle could be seen.
func (c *Canvas) Shows(r Rect) bool { return c.snapRect(r).Overlaps(c.clip) }

// Scale returns the pixels to a point.
func (c *Canvas) Scale() float64 { return c.scale }

// Pixels returns the pixels that Fill would paint for a rectangle.
func (c *Canvas) Pixels(r Rect) image.Rectangle { return c.snapRect(r) }

// Bounds returns the whole canvas.
func (c *Canvas) Bounds() Rect {
	return Rect{W: float64(c.pixels.Dx()) / c.scale, H: float64(c.pixels.Dy()) / c.scale}
}

// Clip calls draw, and shows only what it puts inside the rectangle. Clips nest.
func (c *Canvas) Clip(to Rect, draw func()) {
	outer := c.clip
	c.clip = outer.Intersect(c.snapRect(to))
	draw()
	c.clip = outer
}

// Triangles returns what was drawn since Begin, three vertices to a triangle.
func (c *Canvas) Triangles() ([]Vertex, []Batch) { return c.vertices, c.batches }

// Masks returns the image that the vertices' texels point into, and a number that rises whenever it changes.
func (c *Canvas) Masks() (masks *image.Alpha, edits int) { return c.atlas.image, c.atlas.edits }

// snap rounds to whole pixels, which keeps edges and letters sharp.
func (c *Canvas) snap(points float64) int { return int(math.Round(points * c.scale)) }

func (c *Canvas) snapRect(r Rect) image.Rectangle {
	return image.Rectangle{Min: image.Pt(c.snap(r.X), c.snap(r.Y)), Max: image.Pt(c.snap(r.X+r.W), c.snap(r.Y+r.H))}
}

// stamp covers a rectangle of pixels with paint, through a rectangle of the masks.
func (c *Canvas) stamp(to, mask image.Rectangle, paint Color) {
	if !to.Overlaps(c.clip) {
		return
	}
	if c.raster != nil {
		c.raster.stamp(to, c.clip, c.atlas.image, mask, paint)
		return
	}
	corner := func(x, y, u, v int) Vertex {
		return Vertex{Pixel: [2]float32{float32(x), float32(y)}, Texel: [2]float32{float32(u), float32(v)}, Color: paint}
	}
	c.quad(corner(to.Min.X, to.Min.Y, mask.Min.X, mask.Min.Y), corner(to.Max.X, to.Min.Y, mask.Max.X, mask.Min.Y),
		corner(to.Max.X, to.Max.Y, mask.Max.X, mask.Max.Y), corner(to.Min.X, to.Max.Y, mask.Min.X, mask.Max.Y))
}

func (c *Canvas) quad(p, q, r, s Vertex) {
	if len(c.batches) == 0 || c.batches[len(c.batches)-1].Clip != c.clip {
		c.batches = append(c.batches, Batch{First: len(c.vertices), Clip: c.clip})
	}
	c.vertices = append(c.vertices, p, q, r, p, r, s)
	c.batches[len(c.batches)-1].Count += 6
}
