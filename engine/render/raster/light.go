package raster

import "github.com/go-gl/mathgl/mgl32"

// The lights of light.glsl.
var (
	toSun     = mgl32.Vec3{-0.680, 0.560, 0.473}
	toFill    = mgl32.Vec3{0.820, -0.420, -0.389}
	sunlight  = mgl32.Vec3{1.22, 1.13, 1.00}
	filllight = mgl32.Vec3{0.13, 0.22, 0.38}
	starlight = mgl32.Vec3{0.135, 0.150, 0.190}
)

// tint is a body's colour under each light, with red, green and blue in 20 bits each: so one multiplication does
// for all three.
type tint struct{ sun, fill, stars uint64 }

const (
	eachChannel = 1<<40 | 1<<20 | 1
	fullLight   = 256
)

func newTint(paint [4]uint8, stars float32) tint {
	red, green, blue := float32(paint[0]), float32(paint[1]), float32(paint[2])
	under := func(light *mgl32.Vec3, strength float32) uint64 {
		return uint64(int64(red*light[0]*strength)<<40 | int64(green*light[1]*strength)<<20 | int64(blue*light[2]*strength))
	}
	return tint{sun: under(&sunlight, 1), fill: under(&filllight, 1), stars: under(&starlight, stars*fullLight)}
}

// lit returns the colour under shares of fullLight, and with white added from 0 to 255.
func (t *tint) lit(sun, fill, white int) uint32 {
	sum := (t.sun*uint64(sun)+t.fill*uint64(fill)+t.stars)>>8 + uint64(white)*eachChannel
	over := (sum>>8 | sum>>9) & eachChannel
	sum |= over * 255
	return uint32(sum>>24)&0xff0000 | uint32(sum>>12)&0xff00 | uint32(sum)&0xff
}
