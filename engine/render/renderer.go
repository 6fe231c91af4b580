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
	"rubble/engine/render/canvas"
)

// Scene is what one picture shows.
type Scene struct {
	Frame         *frame.Frame
	Camera        frame.Camera   // in place of the frame's, since a window moves its own at once
	Overlay       *canvas.Canvas // drawn on top; may be nil
	Width, Height int            // in pixels
	Scale         float64        // pixels to a point
}

// Cost says what a picture took.
type Cost struct {
	Calls  int // draw calls
	Bodies int // that passed the visibility test
}

// Renderer draws scenes. It belongs to the thread and the context in which it was made, and what it
// holds in GL goes when that context does.
type Renderer struct {
	visible          visibility
	sky              *skyPass
	specks           *speckPass
	bodies           *bodyPass
	box              *canvas.Canvas
	boxPass, overlay *layerPass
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
	specks, specksErr := newSpeckPass()
	bodies, bodiesErr := newBodyPass()
	flat, flatErr := newProgram("canvas.vert", "canvas.frag")
	if err := errors.Join(skyErr, specksErr, bodiesErr, flatErr); err != nil {
		return nil, err
	}
	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.DepthFunc(gl.LEQUAL)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	return &Renderer{
		visible: visibility{software: inSoftware()},
		sky:     sky, specks: specks, bodies: bodies,
		box: canvas.New(), boxPass: newLayerPass(flat), overlay: newLayerPass(flat),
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
	drawBox := func(front bool) {
		r.box.Begin(scene.Width, scene.Height, scene.Scale)
		outlineBox(r.box, &scene.Frame.Space, &view, front)
		r.boxPass.draw(r.box, lens, &cost)
	}
	r.visible.test(scene.Frame, &view, scene.Width, scene.Height)

	r.sky.draw(lens, &cost)
	drawBox(false)
	r.specks.draw(&r.visible, lens, &cost)
	r.bodies.draw(figureOf(scene.Frame.Look.Shape).levels, &r.visible, lens, &cost)
	drawBox(true)
	if scene.Overlay != nil {
		r.overlay.draw(scene.Overlay, lens, &cost)
	}
	return cost
}

// Legend explains the colours that Draw gives a frame's bodies. It may be called before Draw or after.
func (r *Renderer) Legend(f *frame.Frame) Legend {
	r.visible.palette.fit(f)
	return r.visible.palette.legend()
}
