package render

import "rubble/engine/frame"

// technique is a way to draw a body.
type technique uint8

const (
	dots        technique = iota // one flat point
	rockSprites                  // one point, on which each pixel looks up the rock's map
	ballSprites                  // one point, shaded as a ball
	rockMeshes                   // an instanced mesh
	ballQuads                    // an instanced rectangle, in which each pixel casts a ray
	techniques
)

// level is one level of detail: one draw call.
type level struct {
	from      float64 // the least radius on screen, in pixels
	technique technique
	mapSize   int // texels along a side of each rock's map
	divisions int // of each edge of an icosahedron; the mesh has 20 times its square in triangles
}

const (
	mostLevels = 6
	// largestSprite is the radius in pixels, stretch included, from which a body no longer fits on a point.
	largestSprite = 27
	// margin is how far the centre of a sprite may lie off the screen. GL drops a point with its centre.
	margin = 32
)

var (
	rockLevels = []level{
		{from: 0, technique: dots},
		{from: 1.25, technique: rockSprites, mapSize: 28},
		{from: 8, technique: rockSprites, mapSize: 72},
		{from: largestSprite, technique: rockMeshes, mapSize: 160, divisions: 4},
		{from: 75, technique: rockMeshes, mapSize: 384, divisions: 8},
		{from: 200, technique: rockMeshes, mapSize: 384, divisions: 18},
	}
	ballLevels = []level{
		{from: 0, technique: dots},
		{from: 1.25, technique: ballSprites},
		{from: largestSprite, technique: ballQuads},
	}
)

// figure is what the visibility test must know of a shape.
type figure struct {
	levels       []level
	inner, outer float64 // in radii: the ball that it surely fills, and the one that it stays within
}

func figureOf(shape frame.Shape) figure {
	if shape == frame.Spheres {
		return figure{levels: ballLevels, inner: 1, outer: 1}
	}
	return figure{levels: rockLevels, inner: 0.72, outer: 1.15}
}

// levelFor returns the index of the level for a radius in pixels.
func (f *figure) levelFor(radius float64) int {
	i := 0
	for i+1 < len(f.levels) && radius >= f.levels[i+1].from {
		i++
	}
	return i
}
