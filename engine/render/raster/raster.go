// Package raster is a software rasteriser for what is small or thin on the screen. It needs no GL.
//
// A driver without a GPU takes about a microsecond for a primitive, however small, and shades far more pixels than
// the primitive covers. Painting in main memory is several times faster. The code follows the shaders and takes the
// same input, so a change to one needs the same change in the other.
//
// It knows small bodies and two marks, a short line and a glow, and should learn nothing else: whatever is made of
// lines becomes Strokes, and whatever is large is left to GL.
package raster

// Projection holds the uniforms of view.glsl.
type Projection struct {
	Width, Height int32
	Focal         float32    // pixels to a unit at distance 1
	Turn          [4]float32 // from world to view space
}

// Body is a visible body, laid out as body.glsl reads it. It holds only ratios, so float32 suits any unit of length.
type Body struct {
	Direction [3]float32 // from the eye, in view space
	Size      float32    // radius over distance
	Turn      [4]float32
	Distance  float32  // over that of a typical body
	Paint     [4]uint8 // sRGB, and the number of its rock
}

// Dot is a disc on the screen, such as a body that is too small to show a shape.
type Dot struct {
	X, Y, Radius float32 // in pixels, from the bottom left corner
	Distance     float32 // over that of a typical body
	Paint        [4]uint8
}

// Glow is a soft light round a point, which nearer bodies hide.
type Glow struct {
	X, Y, Radius, Distance float32  // as in a Dot
	Core                   float32  // the radius of an opaque disc in its middle, or 0
	Paint                  [4]uint8 // with the opacity at the edge of the core last
}

// Stroke is a short straight line, which nearer bodies hide.
type Stroke struct {
	From, To [3]float32 // X, Y and Distance, as in a Dot
	Width    float32    // in pixels
	Paint    [4]uint8   // with its opacity last
}

// Batch is what one picture holds. Dots and Sprites are sorted farthest first.
type Batch struct {
	Dots    []Dot
	Sprites []Body
	Strokes []Stroke
	Glows   []Glow
}

// Span returns the first and the last of count pixels whose centres lie within reach of middle.
func Span(middle, reach float32, count int) (first, last int) {
	return max(int(middle-reach+0.5), 0), min(max(int(middle+reach+0.5), 0), count) - 1
}
