//go:build cgo

package glass

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Lift moves what a renderer drew in the bottom left corner of the bound framebuffer up by so many pixels.
// It goes in strips, from the top, since GL does not define a copy onto itself. A framebuffer in between would
// lie the other way up from a window's, and a software driver would then draw instead of copying.
func Lift(size image.Point, by int) {
	width, rise := int32(size.X), int32(by)
	for top := int32(size.Y); top > 0 && rise > 0; top -= rise {
		bottom := max(top-rise, 0)
		gl.BlitFramebuffer(0, bottom, width, top, 0, bottom+rise, width, top+rise, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	}
}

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
