//go:build cgo

package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/render/raster"
)

const (
	skyDivisions = 10
	starCount    = 7000
)

// skyPass draws the background, which turns with the camera and never moves.
type skyPass struct {
	glow, stars    program
	dome, noInputs uint32
	indices        int32
}

func newSkyPass(l *linker) *skyPass {
	return &skyPass{
		glow: l.link("sky.vert", "sky.frag"), stars: l.link("star.vert", "dot.frag"),
		noInputs: newVertexArray(), dome: newVertexArray(), indices: attachIcosphere(skyDivisions),
	}
}

// draw begins a picture: it covers all that was there.
func (p *skyPass) draw(view *raster.Projection, cost *Cost) {
	const red, green, blue = 4.0 / 255, 6.0 / 255, 13.0 / 255
	gl.ClearColor(red, green, blue, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	gl.Disable(gl.BLEND)
	p.glow.useWith(view)
	gl.Uniform3f(p.glow.uniform("night"), red, green, blue)
	gl.BindVertexArray(p.dome)
	gl.DrawElements(gl.TRIANGLES, p.indices, gl.UNSIGNED_SHORT, nil)

	gl.Enable(gl.BLEND)
	p.stars.useWith(view)
	gl.BindVertexArray(p.noInputs)
	gl.DrawArrays(gl.POINTS, 0, starCount)
	cost.Calls += 2
}
