//go:build cgo

package render

import (
	"encoding/binary"
	"fmt"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/render/raster"
)

// Target is a framebuffer that is read back instead of shown. While it is open, all drawing goes to it.
type Target struct {
	buffer framebuffer
	before uint32
}

// NewTarget opens a target in the current context, which must have a Renderer.
func NewTarget(width, height int) (*Target, error) {
	var largest int32
	gl.GetIntegerv(gl.MAX_RENDERBUFFER_SIZE, &largest)
	if most := int(largest) - 2*margin; min(width, height) < 1 || max(width, height) > most {
		return nil, fmt.Errorf("cannot draw a picture of %dx%d: each side must be from 1 to %d pixels", width, height, most)
	}
	target := &Target{before: boundFramebuffer()}
	target.buffer.bind(int32(width), int32(height))
	if gl.GetError() != gl.NO_ERROR || gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		target.Close()
		return nil, fmt.Errorf("the graphics driver has no room for a picture of %dx%d", width, height)
	}
	return target, nil
}

// Read returns what has been drawn.
func (t *Target) Read() (image.Image, error) {
	picture := ReadPixels(int(t.buffer.width), int(t.buffer.height))
	if code := gl.GetError(); code != gl.NO_ERROR {
		return nil, fmt.Errorf("the graphics driver failed to draw the picture: OpenGL error %#x", code)
	}
	return picture, nil
}

// ReadPixels returns the pixels of the bound framebuffer, a window's or a target's.
func ReadPixels(width, height int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	gl.ReadPixels(0, 0, int32(width), int32(height), gl.BGRA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	raster.FlipRows(picture.Pix, picture.Stride) // GL's rows run from the bottom up
	// Red and blue change places, and blending leaves alpha meaningless.
	for rest := picture.Pix; len(rest) >= 4; rest = rest[4:] {
		binary.BigEndian.PutUint32(rest, binary.LittleEndian.Uint32(rest)<<8|255)
	}
	return picture
}

// Close frees the target. Drawing goes where it went before.
func (t *Target) Close() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.before)
	t.buffer.free()
}
