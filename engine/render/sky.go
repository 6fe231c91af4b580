//go:build cgo

package render

import (
	"cmp"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/frame"
	"rubble/engine/render/raster"
	"rubble/engine/world"
)

const (
	skyDivisions = 10
	starCount    = 7000
)

// sky is all that the background depends on.
type sky struct {
	raster.Projection
	plain world.Color // or zero for stars
}

// skyOf keeps the perspective of any camera, as without one a single point of the sky would fill the picture.
func skyOf(scene Scene) sky {
	scene.Camera.Orthographic = false
	eye := scene.Camera.View(1)
	return sky{*newProjection(&eye, scene.Width, scene.Height), scene.Frame.Look.Sky}
}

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
func (p *skyPass) draw(s sky, cost *Cost) {
	view, ground := &s.Projection, cmp.Or(s.plain, frame.Night)
	red, green, blue := float32(ground.R)/255, float32(ground.G)/255, float32(ground.B)/255
	gl.ClearColor(red, green, blue, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	if s.plain.A != 0 {
		return
	}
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
