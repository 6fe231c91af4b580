package render

import (
	"math"

	"rubble/engine/frame"
	"rubble/engine/render/raster"
	"rubble/engine/world"
)

// stones are the colours of rocks that have none of their own: greys and browns, with some rust and ice.
var stones = [16][3]uint8{
	{178, 168, 156}, {164, 156, 148}, {190, 176, 156}, {150, 144, 140},
	{184, 160, 132}, {170, 148, 124}, {198, 186, 170}, {140, 132, 126},
	{190, 168, 138}, {172, 164, 158}, {158, 140, 122}, {186, 178, 168},
	{184, 142, 112}, {164, 130, 108}, {164, 172, 182}, {210, 204, 194},
}

// steel is the colour of spheres that have none of their own.
var steel = [3]uint8{150, 190, 232}

// hashOf returns a number that looks random, and is always the same for a body.
func hashOf(id world.ID) uint64 {
	hash := uint64(id) * 0x9e3779b97f4a7c15
	return (hash ^ hash>>29) * 0xbf58476d1ce4e5b9
}

// ownPaint returns a body's own colour and the number of its rock. Both follow from its id, so they never change.
func ownPaint(body *frame.Body, shape frame.Shape) [4]uint8 {
	hash := hashOf(body.ID)
	rgb := [3]uint8{body.Color.R, body.Color.G, body.Color.B}
	switch {
	case body.Color.A != 0:
	case shape == frame.Spheres:
		rgb = steel
	default:
		rgb = stones[hash>>60]
	}
	return [4]uint8{rgb[0], rgb[1], rgb[2], uint8(hash >> 48 % raster.RockKinds)}
}

// hazes holds the factors, in 256ths, by which distance dims a colour and turns it blue. In empty space it is the
// only cue to depth. They run from half a typical body's distance to twice it.
var hazes = func() (table [64][3]uint16) {
	for i := range table {
		far := float64(i) / float64(len(table)-1)
		far = far * far * (3 - 2*far)
		for channel, left := range [3]float64{0.30, 0.35, 0.46} {
			table[i][channel] = uint16(256 * math.Sqrt(1-far+far*left*left))
		}
	}
	return table
}()

// hazed returns a paint as seen from a distance, which is relative to a typical body's.
func (p *palette) hazed(paint [4]uint8, distance float32) [4]uint8 {
	if p.by != frame.ByBody || p.clear {
		return paint // or a far body would seem to have another value
	}
	// A float's bits rise by 2^23 each time it doubles.
	step := (int(math.Float32bits(distance)) - int(math.Float32bits(0.5))) >> 18
	for channel, factor := range &hazes[min(max(step, 0), len(hazes)-1)] {
		paint[channel] = uint8(uint16(paint[channel]) * factor >> 8)
	}
	return paint
}
