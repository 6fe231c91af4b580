//go:build cgo

package render

import (
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// stage is where a picture is made. With a software driver it goes from there to a plate and back, which is
// a mere copy in memory.
type stage struct {
	surface *surface
	plate   plate
	sky     []uint32
	skyLens lens
	upended bool
}

// enter sends drawing to the stage, and returns where it went before.
func (s *stage) enter(lens *lens) (target uint32) {
	target = boundFramebuffer()
	if s.surface == nil || s.surface.width != lens.width || s.surface.height != lens.height {
		if s.surface != nil {
			s.surface.free()
		}
		s.surface = newSurface(lens.width, lens.height)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.surface.framebuffer)
	return target
}

// backdrop covers the stage with the sky, which is drawn anew only if the lens has changed.
func (s *stage) backdrop(lens *lens, drawSky func()) {
	if s.plate.width != int(lens.width) || s.plate.height != int(lens.height) {
		s.plate.resize(int(lens.width), int(lens.height))
	}
	if *lens == s.skyLens {
		s.surface.write(s.sky)
		return
	}
	drawSky()
	s.skyLens, s.sky = *lens, slices.Grow(s.sky[:0], len(s.plate.pixels))[:len(s.plate.pixels)]
	s.surface.read(s.sky, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV)
}

// read returns the plate, with what has been drawn so far.
func (s *stage) read() *plate {
	s.surface.read(s.plate.pixels, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV)
	s.surface.read(s.plate.depths, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT)
	return &s.plate
}

// paste puts the plate back. A window keeps its rows from the top down: given them upended, a software driver
// copies the picture instead of drawing it.
func (s *stage) paste(upended bool) {
	if s.upended = upended; upended {
		s.plate.flip()
	}
	s.surface.write(s.plate.pixels)
}

// leave copies the picture to a place in a framebuffer, and sends drawing there.
func (s *stage) leave(target uint32, left, bottom int32) {
	width, height := s.surface.width, s.surface.height
	top := bottom + height
	if s.upended {
		bottom, top, s.upended = top, bottom, false
	}
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, target)
	gl.BlitFramebuffer(0, 0, width, height, left, bottom, left+width, top, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, target)
}
