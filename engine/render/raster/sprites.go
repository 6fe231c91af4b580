package raster

import "math"

// sprite is where a small body lies in an Image, as in sprite.glsl. Its own space faces the eye and has the body's
// radius as unit.
type sprite struct {
	x, y, radius float32  // in pixels
	xx, yy, xy   float32  // the matrix from pixels to sprite space
	facing       rotation // from sprite space to view space
	reach        float32  // in sprite space, with its soft edge
	depth        uint32
	bottom, top  int // its rows within the band
}

// spriteRows returns a body's y in the Image, its radius in pixels, and how much taller perspective makes it.
func spriteRows(body *Body, view *Projection) (y, radius, stretch float32) {
	nearness := -1 / body.Direction[2]
	slant := body.Direction[1] * nearness
	return float32(view.Height)/2 + slant*view.Focal, max(body.Size*view.Focal*nearness, 0.5), root(1 + slant*slant)
}

// place reports whether a body that reaches so many radii shows in a band.
func (s *sprite) place(b *band, body *Body, view *Projection, reach float32) bool {
	x, y, cosine := body.Direction[0], body.Direction[1], -body.Direction[2]
	var stretch float32
	s.y, s.radius, stretch = spriteRows(body, view)
	s.x, s.reach = float32(view.Width)/2+x*view.Focal/cosine, reach+0.5/s.radius
	s.bottom, s.top = b.rows(s.y, s.reach*s.radius*stretch)
	if s.bottom > s.top {
		return false
	}
	s.xx, s.yy, s.xy = (1-x*x/(1+cosine))/s.radius, (1-y*y/(1+cosine))/s.radius, -x*y/(1+cosine)/s.radius
	s.depth = depthOf(body.Distance)
	scale := 1 / root(2+2*cosine)
	s.facing = rotation{x: y * scale, y: -x * scale, w: (1 + cosine) * scale}
	return true
}

// spritePixel is a pixel of a sprite. The pixels go through several short loops, because one long loop would run
// out of registers.
type spritePixel struct {
	x, y  float32 // in sprite space
	at    uint32  // in the band
	color uint32
	cover int32 // in 256ths; it may be out of that range
}

const widestSprite = 66 // in pixels

// spritePixels has room for any sprite within a band.
type spritePixels [widestSprite * bandRows]spritePixel

// gather returns the pixels that the sprite reaches and nothing nearer has taken.
func (s *sprite) gather(b *band, found *spritePixels) []spritePixel {
	count := 0
	xx, xy, depth := s.xx, s.xy, s.depth
	step := 1 / (xx*xx + xy*xy)
	for row := s.bottom; row <= s.top; row++ {
		up := float32(row) + 0.5 - s.y
		x, y := up*xy, up*s.yy
		middle := -(x*xx + y*xy) * step
		first, last := Span(s.x+middle, root(positive(middle*middle-(x*x+y*y-s.reach*s.reach)*step)), b.width)
		if first > last || count+last-first >= len(found) {
			continue
		}
		right, at := float32(first)+0.5-s.x, b.index(first, row)
		x, y = x+right*xx, y+right*xy
		for i, nearest := range b.depths[at : at+1+last-first] {
			if depth <= nearest {
				pixel := &found[count]
				pixel.x, pixel.y, pixel.at = x, y, uint32(at+i)
				count++
			}
			x, y = x+xx, y+xy
		}
	}
	return found[:count]
}

// blend lays shaded pixels over the band. Those that are mostly covered hide the lines behind them.
func (b *band) blend(shaded []spritePixel, depth uint32) {
	pixels, depths := b.pixels, b.depths[:len(b.pixels)]
	for i := range shaded {
		at, cover := shaded[i].at, uint32(256-notBelowZero(256-notBelowZero(int(shaded[i].cover))))
		pixels[at] = mixed(pixels[at], shaded[i].color, cover, cover)
		depths[at] = min(depths[at], depth|uint32(int32(cover-129)>>31))
	}
}

// notBelowZero is max(n, 0) without a branch, which would often be mispredicted.
func notBelowZero(n int) int { return n &^ (n >> 63) }

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// positive is max(x, 0) without the cost of caring for NaN.
func positive(x float32) float32 { return (x + abs(x)) / 2 }

// rotation is a unit quaternion. Unlike those of mgl32, which hold an array, it stays in registers.
type rotation struct{ x, y, z, w float32 }

func rotationOf(q *[4]float32) rotation { return rotation{q[0], q[1], q[2], q[3]} }

func (q rotation) inverse() rotation { return rotation{-q.x, -q.y, -q.z, q.w} }

func (q rotation) after(first rotation) rotation {
	return rotation{
		x: q.w*first.x + first.w*q.x + q.y*first.z - q.z*first.y,
		y: q.w*first.y + first.w*q.y + q.z*first.x - q.x*first.z,
		z: q.w*first.z + first.w*q.z + q.x*first.y - q.y*first.x,
		w: q.w*first.w - q.x*first.x - q.y*first.y - q.z*first.z,
	}
}

func (q rotation) turned(x, y, z float32) (float32, float32, float32) {
	a, b, c := q.y*z-q.z*y+q.w*x, q.z*x-q.x*z+q.w*y, q.x*y-q.y*x+q.w*z
	return x + 2*(q.y*c-q.z*b), y + 2*(q.z*a-q.x*c), z + 2*(q.x*b-q.y*a)
}
