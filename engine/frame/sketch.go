package frame

import (
	"slices"

	"rubble/engine/world"
)

// Label is a name beside a body.
type Label struct {
	Body int // its index in Frame.Bodies
	Text string
}

// Sketch is what a script has drawn for one frame. A zero Color leaves the choice to the renderer.
type Sketch struct {
	Figures []Figure
	Texts   []Text
}

// Equal reports whether two sketches look the same.
func (s Sketch) Equal(other Sketch) bool {
	return slices.Equal(s.Figures, other.Figures) && slices.Equal(s.Texts, other.Texts)
}

// FigureKind says what a Figure is.
type FigureKind uint8

// The kinds of figure.
const (
	LineFigure   FigureKind = iota
	ArrowFigure             // with its head at To
	CircleFigure            // round From, and facing the camera
)

// Figure is something made of lines.
type Figure struct {
	Kind     FigureKind
	Color    world.Color
	From, To world.Vec3
	Radius   float64
	Width    float64 // of its lines, in points
}

// TextPlace says where a Text is.
type TextPlace uint8

// The places. Several texts in one place of the picture stand under each other.
const (
	AtPoint TextPlace = iota // centred on a point of the world
	AtCenter
	AtTop
	AtBottom
)

// Text is words in the scene. It may have several lines.
type Text struct {
	Text  string
	Place TextPlace
	At    world.Vec3
	Size  float64 // in points
	Color world.Color
}
