package frame

import "rubble/engine/world"

// Wall is one wall as it is drawn.
type Wall struct {
	Surface Surface
	Pos     world.Vec3
	Axes    [3]world.Vec3 // where the surface's x, y and z point
	Color   world.Color
	Opacity float64 // 0 leaves the choice to the renderer
	Striped bool    // it turns about its own y axis, which its form does not show
}

// Surface is the form of a wall. It never changes, so frames share it, and it can be a map's key.
type Surface interface {
	// Triangles may take long. Those of an endless surface are a square that reaches 1 from its origin.
	Triangles() []world.Triangle
	Endless() bool
	// Wire returns the ends of a line, which must show however thin it is.
	Wire() (from, to world.Vec3, ok bool)
}
