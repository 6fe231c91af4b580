//go:build cgo

package render

import (
	"regexp"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/render/raster"
)

var softwareDrivers = regexp.MustCompile(`(?i)llvmpipe|softpipe|swiftshader|software|basic render`)

func inSoftware() bool { return softwareDrivers.MatchString(gl.GoStr(gl.GetString(gl.RENDERER))) }

// softwarePass carries a picture from the bound framebuffer to the software rasteriser and back. With a software
// driver both are in main memory, so each way is a plain copy.
type softwarePass struct {
	image   raster.Image
	sky     []uint32 // laid out as the image's pixels
	skyView sky
}

// begin covers the framebuffer with the sky. It calls drawSky only if that has changed.
func (p *softwarePass) begin(f *framebuffer, view sky, drawSky func()) {
	p.image.Resize(int(view.Width), int(view.Height))
	if view == p.skyView {
		f.write(p.sky)
		return
	}
	drawSky()
	p.skyView, p.sky = view, slices.Grow(p.sky[:0], len(p.image.Pixels))[:len(p.image.Pixels)]
	f.read(p.sky, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV)
}

// draw paints a batch over what the framebuffer holds, and leaves the picture there upside down if asked to.
func (p *softwarePass) draw(f *framebuffer, batch raster.Batch, rocks raster.Rocks, view *raster.Projection, flip bool) {
	f.read(p.image.Pixels, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV)
	f.read(p.image.Depths, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT)
	p.image.Paint(batch, rocks, view)
	if flip {
		raster.FlipRows(p.image.Pixels, int(view.Width)+2*raster.Border)
	}
	f.write(p.image.Pixels)
}
