package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The lights of light.glsl.
var (
	toSun     = mgl32.Vec3{-0.680, 0.560, 0.473}
	toFill    = mgl32.Vec3{0.820, -0.420, -0.389}
	sunlight  = mgl32.Vec3{1.22, 1.13, 1.00}
	filllight = mgl32.Vec3{0.13, 0.22, 0.38}
	starlight = mgl32.Vec3{0.135, 0.150, 0.190}
)

// sprite is where a small body lies on a plate, as in sprite.glsl. Its own space faces the eye and has the body's
// radius as unit.
type sprite struct {
	x, y, radius float32    // in pixels
	xx, yy, xy   float32    // the matrix from pixels to sprite space
	facing       mgl32.Quat // from sprite space to view space
	reach        float32    // in sprite space, with its soft edge
	bottom, top  int        // its rows within the band
}

// place reports whether a body that reaches so many radii shows in a band.
func (s *sprite) place(b *band, body *instance, lens *lens, reach float32) bool {
	x, y, cosine := body.direction[0], body.direction[1], -body.direction[2]
	scale := lens.focal / cosine
	s.x, s.y, s.radius = float32(lens.width)/2+x*scale, float32(lens.height)/2+y*scale, max(body.size*scale, 0.5)
	s.reach = reach + 0.5/s.radius
	if s.bottom, s.top = b.rows(s.y, s.reach*s.radius*root(1+y*y/(cosine*cosine))); s.bottom > s.top {
		return false
	}
	s.xx, s.yy, s.xy = (1-x*x/(1+cosine))/s.radius, (1-y*y/(1+cosine))/s.radius, -x*y/(1+cosine)/s.radius
	s.facing = mgl32.Quat{W: 1 + cosine, V: mgl32.Vec3{y, -x, 0}}.Normalize()
	return true
}

// across returns the pixels of a row that the sprite reaches, their depths, and the first one's place in sprite space.
func (s *sprite) across(b *band, row int) (pixels, depths []uint32, u, v float32) {
	up := float32(row) + 0.5 - s.y
	u, v = up*s.xy, up*s.yy
	step := 1 / (s.xx*s.xx + s.xy*s.xy)
	middle := -(u*s.xx + v*s.xy) * step
	squared := middle*middle - (u*u+v*v-s.reach*s.reach)*step
	if !(squared > 0) {
		return nil, nil, 0, 0
	}
	first, last := span(s.x+middle, root(squared), b.width)
	if first > last {
		return nil, nil, 0, 0
	}
	right, from, to := float32(first)+0.5-s.x, b.index(first, row), b.index(last+1, row)
	return b.pixels[from:to], b.depths[from:to], u + right*s.xx, v + right*s.xy
}

// tint is a body's colour under each light, with red, green and blue in 20 bits each: so one multiplication does
// for all three.
type tint struct{ sun, fill, stars uint64 }

const (
	eachChannel = 1<<40 | 1<<20 | 1
	fullLight   = 256
)

func newTint(paint [4]uint8, stars float32) tint {
	under := func(light mgl32.Vec3) uint64 {
		return uint64(float32(paint[0])*light[0])<<40 | uint64(float32(paint[1])*light[1])<<20 | uint64(float32(paint[2])*light[2])
	}
	return tint{sun: under(sunlight), fill: under(filllight), stars: under(starlight.Mul(stars)) * fullLight}
}

// lit returns the colour under shares of fullLight, and with white added from 0 to 255.
func (t *tint) lit(sun, fill, white int) uint32 {
	sum := (t.sun*uint64(sun)+t.fill*uint64(fill)+t.stars)>>8 + uint64(white)*eachChannel
	over := (sum>>8 | sum>>9) & eachChannel
	sum |= over * 255
	return uint32(sum>>24)&0xff0000 | uint32(sum>>12)&0xff00 | uint32(sum)&0xff
}

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// positive is max(x, 0) without the cost of caring for NaN.
func positive(x float32) float32 { return (x + abs(x)) / 2 }

// paintBall mirrors ball_sprite.frag.
func (b *band) paintBall(body *instance, lens *lens) {
	var s sprite
	if !s.place(b, body, lens, 1) {
		return
	}
	fromView := s.facing.Conjugate()
	sun, fill := fromView.Rotate(toSun), fromView.Rotate(toFill).Mul(fullLight)
	halfway := fromView.Rotate(toSun.Sub(body.direction).Normalize())
	blur := min(2.5/s.radius, 1)
	tightness, shine := 14-10*blur, (0.5-0.3*blur)*float32(max(body.paint[0], body.paint[1], body.paint[2]))
	tint, depth := newTint(body.paint, 1.3), depthOf(body.distance)
	for row := s.bottom; row <= s.top; row++ {
		pixels, depths, u, v := s.across(b, row)
		for i := range pixels {
			x, y := u+float32(i)*s.xx, v+float32(i)*s.xy
			if depth > depths[i] {
				continue
			}
			squared, z, cover := x*x+y*y, float32(0), 256
			if squared < 1 {
				z = root(1 - squared)
			}
			if off := root(squared); (1-off)*s.radius < 0.5 {
				cover = max(int(256*((1-off)*s.radius+0.5)), 0)
				if off > 1 {
					x, y = x/off, y/off
				}
			}
			glint := positive(1 - (1-x*halfway[0]-y*halfway[1]-z*halfway[2])*tightness)
			glint *= glint
			day := 1 + x*sun[0] + y*sun[1] + z*sun[2]
			color := tint.lit(int(0.19*fullLight*day*day), max(int(x*fill[0]+y*fill[1]+z*fill[2]), 0), int(glint*glint*shine))
			pixels[i] = mixed(pixels[i], color, uint32(cover), uint32(cover))
			if cover > 128 {
				depths[i] = depth
			}
		}
	}
}
