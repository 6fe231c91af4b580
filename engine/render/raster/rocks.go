package raster

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// spriteReach is the most that a rock's sprite shows of it, in radii.
const spriteReach = 1.06

// RockKinds is how many different rocks there are.
const RockKinds = 8

// Rocks is a rock atlas (see rock_atlas.glsl) in main memory: a tile for each degree of detail and each rock.
type Rocks [][RockKinds]rockTile

type rockTile struct {
	size   int
	texels []rockTexel
}

type rockTexel struct {
	x, y, z int8  // the normal
	ground  uint8 // in 128ths of the radius
}

// NewRocks takes the texels of an atlas whose tiles are full texels wide. It shrinks the tiles that have less detail,
// so that they stay in the cache.
func NewRocks(full, rows int, stored [][4]uint8) Rocks {
	rocks := make(Rocks, rows)
	for detail := range rocks {
		size := full / (detail + 1)
		source := func(i int) int {
			return min(max(int(float64(full)/2+(float64(i-size/2)+0.5)*float64(full-2)/float64(size-2)), 0), full-1)
		}
		for kind := range RockKinds {
			texels := make([]rockTexel, size*size)
			for i := range texels {
				t := stored[((detail*full+source(i/size))*RockKinds+kind)*full+source(i%size)]
				ground := min(0.65+0.5*float32(t[3])/255, spriteReach)
				texels[i] = rockTexel{x: int8(t[0] - 128), y: int8(t[1] - 128), z: int8(t[2] - 128), ground: uint8(128*ground + 0.5)}
			}
			rocks[detail][kind] = rockTile{size: size, texels: texels}
		}
	}
	return rocks
}

// withSign is math.Copysign for a size that is not negative.
func withSign(size, of float32) float32 {
	return math.Float32frombits(math.Float32bits(size) | math.Float32bits(of)&(1<<31))
}

// rockSprite is a rock being painted.
type rockSprite struct {
	sprite
	intoRock  mgl32.Mat3
	sun, fill [3]int // in the rock's space
	tint      tint
}

// paintRock mirrors rock_sprite.vert and rock_sprite.frag.
func (b *band) paintRock(body *Body, view *Projection, rocks Rocks, scratch *spritePixels) {
	var r rockSprite
	if !r.place(b, body, view, spriteReach) {
		return
	}
	fromView := rotationOf(&view.Turn).after(rotationOf(&body.Turn)).inverse()
	intoRock, m := fromView.after(r.facing), &r.intoRock
	m[0], m[1], m[2] = intoRock.turned(1, 0, 0)
	m[3], m[4], m[5] = intoRock.turned(0, 1, 0)
	m[6], m[7], m[8] = intoRock.turned(0, 0, 1)
	scaled := func(x, y, z float32) (int, int, int) {
		return int(2 * fullLight * x), int(2 * fullLight * y), int(2 * fullLight * z)
	}
	r.sun[0], r.sun[1], r.sun[2] = scaled(fromView.turned(toSun[0], toSun[1], toSun[2]))
	r.fill[0], r.fill[1], r.fill[2] = scaled(fromView.turned(toFill[0], toFill[1], toFill[2]))
	r.tint = newTint(body.Paint, 1)
	detail := 2
	if r.radius > 12 {
		detail = 0
	} else if r.radius > 5.5 {
		detail = 1
	}
	tile, pixels := &rocks[detail][body.Paint[3]], r.gather(b, scratch)
	r.lookUp(pixels, tile.size)
	r.shade(pixels, tile.texels)
	b.blend(pixels, r.depth)
}

// lookUp finds each pixel's texel in the rock's tile, and leaves its index in place of the colour.
func (r *rockSprite) lookUp(pixels []spritePixel, tileSize int) {
	m, half := &r.intoRock, float32(tileSize)/2
	for i := range pixels {
		pixel := &pixels[i]
		right, up := pixel.x, pixel.y
		height := 1 - 0.8*(right*right+up*up)
		x, y, z := m[0]*right+m[3]*up+m[6]*height, m[1]*right+m[4]*up+m[7]*height, m[2]*right+m[5]*up+m[8]*height
		// Folding the far half outward comes to adding its depth to both coordinates.
		ax, ay, az := abs(x), abs(y), abs(z)
		behind, scale := (az-z)/2, (half-1)/(ax+ay+az)
		pixel.color = uint32(int(half+withSign(ay+behind, y)*scale)*tileSize + int(half+withSign(ax+behind, x)*scale))
	}
}

func (r *rockSprite) shade(pixels []spritePixel, tile []rockTexel) {
	last := uint32(len(tile) - 1)
	for i := range pixels {
		pixel := &pixels[i]
		texel := &tile[min(pixel.color, last)] // the index is wild if the turn is NaN
		pixel.cover = int32((2*float32(texel.ground)-256*root(pixel.x*pixel.x+pixel.y*pixel.y))*r.radius) + 128
		x, y, z := int(texel.x), int(texel.y), int(texel.z)
		day, fill := notBelowZero(x*r.sun[0]+y*r.sun[1]+z*r.sun[2])>>8, notBelowZero(x*r.fill[0]+y*r.fill[1]+z*r.fill[2])>>8
		pixel.color = r.tint.lit(day*(108134-179*day)>>16, fill, 0) // day * (1.65 - 0.7 * day)
	}
}
