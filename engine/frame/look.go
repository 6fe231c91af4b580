package frame

import "rubble/engine/world"

// Shape is how a body is drawn. It collides as a sphere either way.
type Shape uint8

// The shapes.
const (
	Rocks Shape = iota
	Spheres
)

// ColorBy is what the colour of a body tells.
type ColorBy uint8

// The colourings.
const (
	ByBody ColorBy = iota // its own colour
	BySpeed
	ByMass
	ByWorker // the thread that moved it
	ByWriter // the script's thread that wrote it last
	ByAttribute
)

// Box says when the edges of the world's box are drawn.
type Box uint8

// The choices for the box.
const (
	BoxIfWalled Box = iota // if it reflects or wraps
	BoxShown
	BoxHidden
)

const (
	// DefaultTrails is the length of trails that are asked for without one, and LongestTrails the most.
	DefaultTrails, LongestTrails = 2, 600
	// TrailStepsPerSecond ties trails to steps, so that they suit any unit of time and any speed of play.
	TrailStepsPerSecond = 60
	// LargestLeastSize is the most that Look.LeastSize may be.
	LargestLeastSize = 100
)

// Night is the colour of the sky between the stars.
var Night = world.Color{R: 4, G: 6, B: 13, A: 255}

// Look is how a scenario wants to be drawn. The zero value is the default look.
type Look struct {
	Shape     Shape
	ColorBy   ColorBy
	Attribute string // the name of the one that colours show, if any
	Box       Box
	// Grid rules the floor of the box, or in an open world the plane through the origin that the bodies lie nearest.
	Grid bool
	// Velocities draws an arrow from each moving body. Of very many bodies, only the largest get one.
	Velocities bool
	// Trails is for how many seconds of play a body's path shows, or 0. Of very many bodies, only the largest leave one.
	Trails float64
	// Sky is the colour of a plain background, or zero for stars.
	Sky                 world.Color
	NoFlashes, NoPanels bool
	// LeastSize is the fewest points across that a body is drawn.
	LeastSize float64
}
