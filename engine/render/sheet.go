//go:build cgo

package render

import (
	"encoding/binary"
	"fmt"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Sheet is a framebuffer that is read back instead of shown. While it is open, all drawing goes to it.
type Sheet struct {
	surface *surface
	before  uint32
}

// NewSheet opens a sheet in the current context, which must have a Renderer.
func NewSheet(width, height int) (*Sheet, error) {
	var largest int32
	gl.GetIntegerv(gl.MAX_RENDERBUFFER_SIZE, &largest)
	if most := int(largest) - 2*margin; min(width, height) < 1 || max(width, height) > most {
		return nil, fmt.Errorf("cannot draw a picture of %dx%d: each side must be from 1 to %d pixels", width, height, most)
	}
	sheet := &Sheet{before: boundFramebuffer()}
	sheet.surface = newSurface(int32(width), int32(height))
	if gl.GetError() != gl.NO_ERROR || gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		sheet.Close()
		return nil, fmt.Errorf("the graphics driver has no room for a picture of %dx%d", width, height)
	}
	return sheet, nil
}

// Read returns what has been drawn.
func (s *Sheet) Read() (*image.RGBA, error) {
	picture := Shown(int(s.surface.width), int(s.surface.height))
	if code := gl.GetError(); code != gl.NO_ERROR {
		return nil, fmt.Errorf("the graphics driver failed to draw the picture: OpenGL error %#x", code)
	}
	return picture, nil
}

// Shown returns the pixels of the bound framebuffer, a window's or a sheet's.
func Shown(width, height int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	gl.ReadPixels(0, 0, int32(width), int32(height), gl.BGRA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	// GL's rows run from the bottom up.
	row := func(y int) []byte { return picture.Pix[y*picture.Stride:][:picture.Stride] }
	spare := make([]byte, picture.Stride)
	for top, bottom := 0, picture.Rect.Dy()-1; top < bottom; top, bottom = top+1, bottom-1 {
		copy(spare, row(top))
		copy(row(top), row(bottom))
		copy(row(bottom), spare)
	}
	// Red and blue change places, and blending leaves alpha meaningless.
	for rest := picture.Pix; len(rest) >= 4; rest = rest[4:] {
		binary.BigEndian.PutUint32(rest, binary.LittleEndian.Uint32(rest)<<8|255)
	}
	return picture
}

// Close frees the sheet. Drawing goes where it went before.
func (s *Sheet) Close() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.before)
	s.surface.free()
}
