//go:build cgo

package glass

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Opening lets a renderer, which draws from the bottom left corner, fill any part of a picture.
type Opening struct {
	framebuffer, color, depth uint32
	size                      image.Point
}

// Fill has draw paint something of the place's size, and puts it there. The picture is so many pixels high.
func (o *Opening) Fill(place image.Rectangle, height int, draw func()) {
	left, bottom := int32(place.Min.X), int32(height-place.Max.Y)
	if left == 0 && bottom == 0 || place.Empty() {
		draw()
		return
	}
	var target int32
	gl.GetIntegerv(gl.FRAMEBUFFER_BINDING, &target)
	o.bind(place.Size())
	draw()
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, uint32(target))
	wide, high := int32(o.size.X), int32(o.size.Y)
	gl.BlitFramebuffer(0, 0, wide, high, left, bottom, left+wide, bottom+high, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, uint32(target))
}

func (o *Opening) bind(size image.Point) {
	if o.framebuffer == 0 {
		o.framebuffer, o.color, o.depth = made(gl.GenFramebuffers), made(gl.GenRenderbuffers), made(gl.GenRenderbuffers)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, o.framebuffer)
	if size == o.size {
		return
	}
	o.size = size
	for _, use := range [][3]uint32{{o.color, gl.RGBA8, gl.COLOR_ATTACHMENT0}, {o.depth, gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT}} {
		gl.BindRenderbuffer(gl.RENDERBUFFER, use[0])
		gl.RenderbufferStorage(gl.RENDERBUFFER, use[1], int32(size.X), int32(size.Y))
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, use[2], gl.RENDERBUFFER, use[0])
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
