//go:build cgo

package glass

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Shown returns the bound framebuffer's pixels.
func Shown(size image.Point) *image.RGBA {
	upended, picture := make([]byte, 4*size.X*size.Y), image.NewRGBA(image.Rectangle{Max: size})
	gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(upended))
	for y := range size.Y {
		copy(picture.Pix[y*picture.Stride:][:picture.Stride], upended[(size.Y-1-y)*picture.Stride:])
	}
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 255
	}
	return picture
}
