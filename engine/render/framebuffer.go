//go:build cgo

package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/render/raster"
)

// framebuffer has the pixel format of a window, so that a software driver need only copy between the two.
// The zero value has no pixels, and holds nothing in GL.
type framebuffer struct {
	width, height      int32
	id, colors, depths uint32
}

// bind sends drawing to the framebuffer, which is made anew if it has another size.
func (f *framebuffer) bind(width, height int32) {
	if width == f.width && height == f.height {
		gl.BindFramebuffer(gl.FRAMEBUFFER, f.id)
		return
	}
	f.free()
	var id uint32
	gl.GenFramebuffers(1, &id)
	gl.BindFramebuffer(gl.FRAMEBUFFER, id)
	colors := newTexture(gl.NEAREST)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.BGRA, gl.UNSIGNED_BYTE, nil)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, colors, 0)
	depths := newTexture(gl.NEAREST)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT24, width, height, 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT, nil)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depths, 0)
	*f = framebuffer{width: width, height: height, id: id, colors: colors, depths: depths}
}

func (f *framebuffer) free() {
	gl.DeleteFramebuffers(1, new(f.id))
	gl.DeleteTextures(1, new(f.colors))
	gl.DeleteTextures(1, new(f.depths))
}

// read copies out the colours or the depths, laid out as in a raster.Image. The framebuffer must be bound.
func (f *framebuffer) read(into []uint32, format, kind uint32) {
	gl.PixelStorei(gl.PACK_ROW_LENGTH, f.width+2*raster.Border)
	gl.ReadPixels(0, 0, f.width, f.height, format, kind, gl.Ptr(&into[raster.Border]))
	gl.PixelStorei(gl.PACK_ROW_LENGTH, 0)
}

// write replaces the colours with pixels that are laid out as in a raster.Image.
func (f *framebuffer) write(pixels []uint32) {
	f.writeTo(f.colors, pixels, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV)
}

// writeDepths does the same for the depths.
func (f *framebuffer) writeDepths(depths []uint32) {
	f.writeTo(f.depths, depths, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT)
}

func (f *framebuffer) writeTo(texture uint32, pixels []uint32, format, kind uint32) {
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, f.width+2*raster.Border)
	first := gl.Ptr(&pixels[raster.Border])
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, f.width, f.height, format, kind, first)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
}

// copyTo copies the picture, the right way up, to a place in another framebuffer, and sends drawing there.
func (f *framebuffer) copyTo(target uint32, left, bottom int32, upsideDown bool) {
	top := bottom + f.height
	if upsideDown {
		bottom, top = top, bottom
	}
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, target)
	gl.BlitFramebuffer(0, 0, f.width, f.height, left, bottom, left+f.width, top, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, target)
}

// boundFramebuffer returns the framebuffer that drawing goes to. A window's is 0.
func boundFramebuffer() uint32 {
	var id int32
	gl.GetIntegerv(gl.FRAMEBUFFER_BINDING, &id)
	return uint32(id)
}
