//go:build cgo

package render

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Overlay keeps an image, such as the panels', in a texture, and lays it over picture after picture.
type Overlay struct {
	program                              program
	array, corners, texture, framebuffer uint32
	size                                 image.Point
	opening                              image.Rectangle
	count                                int32
}

func newOverlay(l *linker) *Overlay {
	o := &Overlay{
		program: l.link("overlay.vert", "overlay.frag"),
		array:   newVertexArray(), corners: newBuffer(gl.ARRAY_BUFFER), texture: newTexture(gl.NEAREST),
	}
	attribute(0, 2, gl.FLOAT, 0, 0)
	gl.GenFramebuffers(1, &o.framebuffer)
	return o
}

// Load replaces what the overlay shows with some patches of an image, which must be opaque
// everywhere outside the opening.
func (o *Overlay) Load(picture *image.RGBA, patches []image.Rectangle, opening image.Rectangle) {
	o.opening = opening
	gl.BindTexture(gl.TEXTURE_2D, o.texture)
	if size := picture.Rect.Size(); size != o.size {
		o.size = size
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV, nil) // stored as a window is
	}
	var corners []float32
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(o.size.X))
	for _, patch := range patches {
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(patch.Min.X), int32(patch.Min.Y), int32(patch.Dx()), int32(patch.Dy()),
			gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&picture.Pix[picture.PixOffset(patch.Min.X, patch.Min.Y)]))
		patch = patch.Intersect(opening)
		if patch.Empty() {
			continue
		}
		width, height := float32(o.size.X), float32(o.size.Y)
		left, top, right, bottom := float32(patch.Min.X)/width, float32(patch.Min.Y)/height, float32(patch.Max.X)/width, float32(patch.Max.Y)/height
		corners = append(corners, left, top, right, top, right, bottom, left, top, right, bottom, left, bottom)
	}
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	o.count = int32(len(corners) / 2)
	if o.count > 0 {
		gl.BindBuffer(gl.ARRAY_BUFFER, o.corners)
		upload(gl.ARRAY_BUFFER, corners, gl.STREAM_DRAW)
	}
}

// Draw lays the image over the bound framebuffer, which is of its size.
func (o *Overlay) Draw() {
	o.copySurround()
	o.blendAt(0, 0)
}

// blendAt draws what lies in the opening, so many pixels from the framebuffer's bottom left corner.
func (o *Overlay) blendAt(left, bottom int) {
	o.program.use()
	gl.Viewport(int32(left), int32(bottom), int32(o.size.X), int32(o.size.Y))
	gl.BindVertexArray(o.array)
	gl.BindTexture(gl.TEXTURE_2D, o.texture)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.DrawArrays(gl.TRIANGLES, 0, o.count)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA) // as the renderer expects
}

// copySurround copies what lies round the opening. Into a window, a software driver does that as a move of memory.
func (o *Overlay) copySurround() {
	target := boundFramebuffer()
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, o.framebuffer)
	gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, o.texture, 0)
	from, to, height := o.opening.Min, o.opening.Max, int32(o.size.Y)
	for _, part := range []image.Rectangle{
		image.Rect(0, 0, o.size.X, from.Y), image.Rect(0, to.Y, o.size.X, o.size.Y),
		image.Rect(0, from.Y, from.X, to.Y), image.Rect(to.X, from.Y, o.size.X, to.Y),
	} {
		if left, top, right, bottom := int32(part.Min.X), int32(part.Min.Y), int32(part.Max.X), int32(part.Max.Y); !part.Empty() {
			gl.BlitFramebuffer(left, top, right, bottom, left, height-top, right, height-bottom, gl.COLOR_BUFFER_BIT, gl.NEAREST)
		}
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, target)
}
