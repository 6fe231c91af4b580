//go:build cgo

package render

import (
	"errors"
	"fmt"
	"regexp"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/frame"
)

// Cost says what a picture took.
type Cost struct {
	Calls  int // draw calls
	Bodies int // that passed the visibility test
}

// Renderer draws scenes. It belongs to the thread and the context in which it was made, and what it
// holds in GL goes when that context does.
type Renderer struct {
	visible       visibility
	marks         marks
	sky           *skyPass
	specks, glows *speckPass
	bodies        *bodyPass
	strokes       *strokePass
	stage         stage
}

// The addresses of GL's functions are global, so they are looked up once, in the first context.
var (
	loadOnce sync.Once
	errLoad  error
)

// New returns a renderer for the current context, whose GL functions lookUp finds by name.
func New(lookUp func(name string) unsafe.Pointer) (*Renderer, error) {
	if loadOnce.Do(func() { errLoad = gl.InitWithProcAddrFunc(lookUp) }); errLoad != nil {
		return nil, fmt.Errorf("the graphics driver lacks part of OpenGL 3.3: %w", errLoad)
	}
	sky, skyErr := newSkyPass()
	specks, specksErr := newSpeckPass("dot.vert", "dot.frag")
	glows, glowsErr := newSpeckPass("glow.vert", "glow.frag")
	strokes, strokesErr := newStrokePass()
	bodies, bodiesErr := newBodyPass()
	if err := errors.Join(skyErr, specksErr, glowsErr, strokesErr, bodiesErr); err != nil {
		return nil, err
	}
	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.DepthFunc(gl.LEQUAL)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	return &Renderer{
		visible: visibility{software: inSoftware()},
		sky:     sky, specks: specks, bodies: bodies,
		glows: glows, strokes: strokes,
	}, nil
}

var softwareDrivers = regexp.MustCompile(`(?i)llvmpipe|softpipe|swiftshader|software|basic render`)

func inSoftware() bool { return softwareDrivers.MatchString(gl.GoStr(gl.GetString(gl.RENDERER))) }

// Draw paints a scene into the bound framebuffer. A scene without pixels paints nothing.
func (r *Renderer) Draw(scene Scene) (cost Cost) {
	if scene.Width <= 0 || scene.Height <= 0 {
		return cost
	}
	view := scene.Camera.View(float64(scene.Width) / float64(scene.Height))
	lens := newLens(&view, scene.Width, scene.Height)
	levels := figureOf(scene.Frame.Look.Shape).levels
	r.visible.test(scene.Frame, &view, scene.Width, scene.Height)
	r.marks.make(scene, &view, &r.visible)
	cost.Bodies = r.visible.count()
	target := r.stage.enter(lens)
	r.prepare(levels, lens)
	if r.visible.software {
		r.drawInSoftware(levels, lens, &cost)
		r.stage.paste(target == 0)
	} else {
		r.drawInHardware(levels, lens, &cost)
	}
	r.stage.leave(target, int32(scene.Left), int32(scene.Bottom))
	return cost
}

// Legend explains the colours that Draw gives a frame's bodies. It may be called before Draw or after.
func (r *Renderer) Legend(f *frame.Frame) Legend {
	r.visible.palette.fit(f)
	return r.visible.palette.legend()
}

// Remember adds a frame that will not be drawn to the trails of those that will. It does not touch GL.
func (r *Renderer) Remember(f *frame.Frame) { r.marks.trails.follow(f) }

func (r *Renderer) drawInHardware(levels []level, lens *lens, cost *Cost) {
	r.sky.draw(lens, cost)
	gl.Enable(gl.DEPTH_TEST)
	r.specks.draw(r.visible.specks, lens, cost)
	r.bodies.draw(levels, 0, &r.visible, lens, cost)
	gl.DepthMask(false)
	r.strokes.draw(r.marks.strokes, lens, cost)
	r.glows.draw(r.marks.glows, lens, cost)
	gl.DepthMask(true)
	gl.Disable(gl.DEPTH_TEST)
}

// drawInSoftware leaves only the sky and the large bodies to the driver, and paints the rest on a plate.
func (r *Renderer) drawInSoftware(levels []level, lens *lens, cost *Cost) {
	r.stage.backdrop(lens, func() { r.sky.draw(lens, cost) })
	gl.Enable(gl.DEPTH_TEST)
	r.bodies.draw(levels, 1, &r.visible, lens, cost)
	gl.Disable(gl.DEPTH_TEST)

	var rocks rockTexels
	if levels[0].technique == rockSprites {
		rocks = r.bodies.quarry.copyOf(levels[0].rockMap)
	}
	r.stage.plate.deal(&r.visible, &r.marks, lens)
	r.stage.read().paint(lens, rocks)
}

// prepare readies the levels and clears the depth buffer.
func (r *Renderer) prepare(levels []level, lens *lens) {
	gl.Enable(gl.DEPTH_TEST)
	r.bodies.prepare(levels, lens)
	gl.Disable(gl.DEPTH_TEST)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
}
