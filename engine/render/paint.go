package render

import "rubble/engine/frame"

// rockKinds is how many different rocks are carved.
const rockKinds = 8

// stones are the colours of rocks that have none of their own: greys and browns, with some rust and ice.
var stones = [16][3]uint8{
	{178, 168, 156}, {164, 156, 148}, {190, 176, 156}, {150, 144, 140},
	{184, 160, 132}, {170, 148, 124}, {198, 186, 170}, {140, 132, 126},
	{196, 166, 128}, {172, 164, 158}, {158, 140, 122}, {186, 178, 168},
	{192, 138, 100}, {170, 126, 98}, {164, 176, 190}, {210, 204, 194},
}

// steel is the colour of spheres that have none of their own.
var steel = [3]uint8{150, 190, 232}

// paintOf returns a body's colour and the number of its rock. Both follow from its id, so they never change.
func paintOf(body *frame.Body, shape frame.Shape) [4]uint8 {
	mixed := uint64(body.ID) * 0x9e3779b97f4a7c15
	mixed = (mixed ^ mixed>>29) * 0xbf58476d1ce4e5b9
	rgb := [3]uint8{body.Color.R, body.Color.G, body.Color.B}
	switch {
	case body.Color.A != 0:
	case shape == frame.Spheres:
		rgb = steel
	default:
		rgb = stones[mixed>>60]
	}
	return [4]uint8{rgb[0], rgb[1], rgb[2], uint8(mixed >> 48 % rockKinds)}
}
