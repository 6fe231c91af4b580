//go:build cgo

package render

import "github.com/go-gl/gl/v3.3-core/gl"

// surface is a framebuffer with the pixel format of a window, so that a software driver need only copy between them.
type surface struct {
	width, height               int32
	framebuffer, colors, depths uint32
}

// newSurface makes a surface and binds it.
func newSurface(width, height int32) *surface {
	var framebuffer, depths uint32
	gl.GenFramebuffers(1, &framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	colors := newTexture(gl.NEAREST)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.BGRA, gl.UNSIGNED_BYTE, nil)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, colors, 0)
	gl.GenRenderbuffers(1, &depths)
	gl.BindRenderbuffer(gl.RENDERBUFFER, depths)
	gl.RenderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, width, height)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depths)
	return &surface{width: width, height: height, framebuffer: framebuffer, colors: colors, depths: depths}
}

func (s *surface) free() {
	framebuffer, colors, depths := s.framebuffer, s.colors, s.depths
	gl.DeleteFramebuffers(1, &framebuffer)
	gl.DeleteTextures(1, &colors)
	gl.DeleteRenderbuffers(1, &depths)
}

// read copies out the colours or the depths of the surface, which must be bound, in the layout of a plate.
func (s *surface) read(into []uint32, format, kind uint32) {
	gl.PixelStorei(gl.PACK_ROW_LENGTH, s.width+2*plateBorder)
	gl.ReadPixels(0, 0, s.width, s.height, format, kind, gl.Ptr(&into[plateBorder]))
	gl.PixelStorei(gl.PACK_ROW_LENGTH, 0)
}

// write replaces the colours with pixels in the layout of a plate.
func (s *surface) write(pixels []uint32) {
	gl.BindTexture(gl.TEXTURE_2D, s.colors)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, s.width+2*plateBorder)
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, s.width, s.height, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV, gl.Ptr(&pixels[plateBorder]))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
}
