package frame

// Shape is how a body is drawn. It collides as a sphere either way.
type Shape uint8

// The shapes.
const (
	Rocks Shape = iota
	Spheres
)

// Look is how a scenario wants to be drawn. The zero value is the default look.
type Look struct {
	Shape Shape
}
