package canvas

import (
	"image"
	"math"
)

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
