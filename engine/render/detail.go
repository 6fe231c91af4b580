package render

import "rubble/engine/frame"

// technique is a way to draw a body that is more than a dot.
type technique uint8

const (
	rockSprites technique = iota // one point, on which each pixel looks up the rock atlas
	ballSprites                  // one point, shaded as a ball
	rockMeshes                   // an instanced mesh
	ballQuads                    // an instanced rectangle, in which each pixel casts a ray
	techniques
)

// level is one level of detail: one draw call.
type level struct {
	from      float32 // the least radius on screen, in pixels
	technique technique
	atlas     atlasLayout
	divisions int // of each edge of an icosahedron; the mesh has 20 times its square in triangles
}

// atlasLayout is the layout of a texture that holds every rock (see rock_atlas.glsl).
type atlasLayout struct {
	tileSize int // texels along a side of one rock's tile
	rows     int // each with half the detail of the one before
}

const (
	mostLevels = 4
	// largestDot is the radius in pixels below which a body has no shape to show.
	largestDot = 1.25
	// largestSprite is the radius in pixels from which a body is too large for a GL point in some drivers.
	largestSprite = 29
	// margin is how far the centre of a sprite may lie off the screen. GL drops a point whose centre is outside the viewport.
	margin = 32
)

var (
	rockLevels = []level{
		{from: 0, technique: rockSprites, atlas: atlasLayout{tileSize: 96, rows: 3}},
		{from: largestSprite, technique: rockMeshes, atlas: atlasLayout{tileSize: 160, rows: 1}, divisions: 3},
		{from: 55, technique: rockMeshes, atlas: atlasLayout{tileSize: 320, rows: 1}, divisions: 6},
		{from: 140, technique: rockMeshes, atlas: atlasLayout{tileSize: 320, rows: 1}, divisions: 14},
	}
	ballLevels = []level{
		{from: 0, technique: ballSprites},
		{from: largestSprite, technique: ballQuads},
	}
)

// shapeDetail is what the visibility test must know of a shape.
type shapeDetail struct {
	levels       []level
	inner, outer float32 // in radii: the ball that it surely fills, and the one that it stays within
}

func detailOf(shape frame.Shape) shapeDetail {
	if shape == frame.Spheres {
		return shapeDetail{levels: ballLevels, inner: 1, outer: 1}
	}
	return shapeDetail{levels: rockLevels, inner: 0.7, outer: 1.15}
}

// levelFor returns the index of the level for a radius in pixels.
func (d *shapeDetail) levelFor(radius float32) int {
	i := 0
	for i+1 < len(d.levels) && radius >= d.levels[i+1].from {
		i++
	}
	return i
}
