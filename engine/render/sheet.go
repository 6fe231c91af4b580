//go:build cgo

package render

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Sheet is a framebuffer that is read back instead of shown. While it is open, all drawing goes to it.
type Sheet struct {
	width, height int
	buffers       [2]uint32
	restore       func()
}

// NewSheet opens a sheet in the current context, which must have a Renderer.
func NewSheet(width, height int) (*Sheet, error) {
	var largest int32
	gl.GetIntegerv(gl.MAX_RENDERBUFFER_SIZE, &largest)
	if most := int(largest) - 2*margin; min(width, height) < 1 || max(width, height) > most {
		return nil, fmt.Errorf("cannot draw a picture of %dx%d: each side must be from 1 to %d pixels", width, height, most)
	}
	sheet := &Sheet{width: width, height: height, restore: drawInto()}
	for i, use := range [2]struct{ format, attachment uint32 }{{gl.RGBA8, gl.COLOR_ATTACHMENT0}, {gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT}} {
		var id uint32
		gl.GenRenderbuffers(1, &id)
		gl.BindRenderbuffer(gl.RENDERBUFFER, id)
		gl.RenderbufferStorage(gl.RENDERBUFFER, use.format, int32(width), int32(height))
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, use.attachment, gl.RENDERBUFFER, id)
		sheet.buffers[i] = id
	}
	if gl.GetError() != gl.NO_ERROR || gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		sheet.Close()
		return nil, fmt.Errorf("the graphics driver has no room for a picture of %dx%d", width, height)
	}
	return sheet, nil
}

// Read returns what has been drawn.
func (s *Sheet) Read() (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rect(0, 0, s.width, s.height))
	gl.ReadPixels(0, 0, int32(s.width), int32(s.height), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	if code := gl.GetError(); code != gl.NO_ERROR {
		return nil, fmt.Errorf("the graphics driver failed to draw the picture: OpenGL error %#x", code)
	}
	// GL's rows run from the bottom up.
	row := func(y int) []byte { return picture.Pix[y*picture.Stride:][:picture.Stride] }
	spare := make([]byte, picture.Stride)
	for top, bottom := 0, s.height-1; top < bottom; top, bottom = top+1, bottom-1 {
		copy(spare, row(top))
		copy(row(top), row(bottom))
		copy(row(bottom), spare)
	}
	// Blending leaves alpha meaningless.
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture, nil
}

// Close frees the sheet. Drawing goes where it went before.
func (s *Sheet) Close() {
	s.restore()
	buffers := s.buffers
	gl.DeleteRenderbuffers(int32(len(buffers)), &buffers[0])
}
