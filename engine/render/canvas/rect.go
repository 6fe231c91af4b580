package canvas

// Rect is a rectangle given by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Right returns where the rectangle ends.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns where the rectangle ends.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Middle returns the centre.
func (r Rect) Middle() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Holds reports whether a point is inside.
func (r Rect) Holds(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Inset returns the rectangle less a margin at the sides, and one at the top and the bottom.
func (r Rect) Inset(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Intersect returns what two rectangles share.
func (r Rect) Intersect(other Rect) Rect {
	x, y := max(r.X, other.X), max(r.Y, other.Y)
	return Rect{x, y, max(min(r.Right(), other.Right())-x, 0), max(min(r.Bottom(), other.Bottom())-y, 0)}
}

// CutTop takes a strip off the rectangle and returns it. So do the other three.
func (r *Rect) CutTop(height float64) Rect {
	r.Y, r.H = r.Y+height, r.H-height
	return Rect{r.X, r.Y - height, r.W, height}
}

// CutBottom is like CutTop.
func (r *Rect) CutBottom(height float64) Rect {
	r.H -= height
	return Rect{r.X, r.Bottom(), r.W, height}
}

// CutLeft is like CutTop.
func (r *Rect) CutLeft(width float64) Rect {
	r.X, r.W = r.X+width, r.W-width
	return Rect{r.X - width, r.Y, width, r.H}
}

// CutRight is like CutTop.
func (r *Rect) CutRight(width float64) Rect {
	r.W -= width
	return Rect{r.Right(), r.Y, width, r.H}
}
