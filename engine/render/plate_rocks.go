package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// spriteReach is the most that a rock's sprite shows of it, in radii.
const spriteReach = 1.06

// rockTexels is a rock map (see rock_map.glsl) in main memory.
type rockTexels struct {
	tileSize int
	texels   []rockTexel
}

type rockTexel struct {
	normal [3]int8
	ground uint8 // in 128ths of the radius
}

func newRockTexels(tileSize int, stored [][4]uint8) *rockTexels {
	rocks := &rockTexels{tileSize: tileSize, texels: make([]rockTexel, len(stored))}
	for i, t := range stored {
		ground := min(0.65+0.5*float32(t[3])/255, spriteReach)
		rocks.texels[i] = rockTexel{normal: [3]int8{int8(t[0] - 128), int8(t[1] - 128), int8(t[2] - 128)}, ground: uint8(128*ground + 0.5)}
	}
	return rocks
}

// withSign returns a positive size with the sign of another number.
func withSign(size, of float32) float32 {
	return math.Float32frombits(math.Float32bits(size) | math.Float32bits(of)&(1<<31))
}

func quaternion(q [4]float32) mgl32.Quat { return mgl32.Quat{W: q[3], V: mgl32.Vec3{q[0], q[1], q[2]}} }

// paintRock mirrors rock_sprite.vert and rock_sprite.frag.
func (b *band) paintRock(body *instance, lens *lens, rocks *rockTexels) {
	var s sprite
	if !s.place(b, body, lens, spriteReach) {
		return
	}
	fromView := quaternion(lens.turn).Mul(quaternion(body.turn)).Conjugate()
	intoRock := fromView.Mul(s.facing).Mat4()
	whole := func(light mgl32.Vec3) [3]int {
		light = fromView.Rotate(light).Mul(2 * fullLight)
		return [3]int{int(light[0]), int(light[1]), int(light[2])}
	}
	sun, fill := whole(toSun), whole(toFill)
	tint, depth := newTint(body.paint, 1), depthOf(body.distance)

	detail := 2
	if s.radius > 12 {
		detail = 0
	} else if s.radius > 5.5 {
		detail = 1
	}
	texels, mapWidth, half := rocks.texels, rocks.tileSize*rockKinds, float32(rocks.tileSize)/2
	tile := rocks.tileSize * (detail*mapWidth + int(body.paint[3]))
	for row := s.bottom; row <= s.top; row++ {
		pixels, depths, u, v := s.across(b, row)
		for i := range pixels {
			right, up := u+float32(i)*s.xx, v+float32(i)*s.xy
			squared := right*right + up*up
			height := 1 - 0.8*squared
			x := intoRock[0]*right + intoRock[4]*up + intoRock[8]*height
			y := intoRock[1]*right + intoRock[5]*up + intoRock[9]*height
			z := intoRock[2]*right + intoRock[6]*up + intoRock[10]*height
			// Folding the far half outward comes to adding its depth to both coordinates.
			ax, ay, behind := abs(x), abs(y), positive(-z)
			scale := (half - 1) / (ax + ay + abs(z))
			at := tile + int(half+withSign(ay+behind, y)*scale)*mapWidth + int(half+withSign(ax+behind, x)*scale)
			if uint(at) >= uint(len(texels)) || depth > depths[i] {
				continue
			}
			texel := texels[at]
			cover := uint32(min(max(int((2*float32(texel.ground)-256*root(squared))*s.radius)+128, 0), 256))
			nx, ny, nz := int(texel.normal[0]), int(texel.normal[1]), int(texel.normal[2])
			day := max(nx*sun[0]+ny*sun[1]+nz*sun[2], 0) >> 8
			color := tint.lit(day*(108134-179*day)>>16, max(nx*fill[0]+ny*fill[1]+nz*fill[2], 0)>>8, 0) // day * (1.65 - 0.7 * day)
			pixels[i] = mixed(pixels[i], color, cover, cover)
			left := depths[i]
			if cover > 128 {
				left = depth
			}
			depths[i] = left
		}
	}
}
