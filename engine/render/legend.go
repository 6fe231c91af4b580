package render

import "rubble/engine/render/canvas"

// Legend says what the colours of bodies mean. It has a Ramp with Ticks, or else Swatches.
// Where colours mean nothing it has no Title.
type Legend struct {
	Title    string
	Ramp     []canvas.Color // evenly spaced, from the least value to the greatest
	Ticks    []Tick
	Swatches []Swatch
}

// Tick is a value on a ramp, At a share of the way along it.
type Tick struct {
	At    float64
	Label string
}

// Swatch is a colour and what it stands for.
type Swatch struct {
	Color canvas.Color
	Label string
}
