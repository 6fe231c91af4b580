//go:build cgo

package render

import (
	"fmt"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/render/raster"
)

// Cost says what a picture took.
type Cost struct {
	Calls  int // draw calls
	Bodies int // that passed the visibility test
}

// Renderer draws scenes. It belongs to the thread and the context in which it was made, and what it
// holds in GL goes when that context does.
type Renderer struct {
	Overlay *Overlay

	visible   visibility
	marks     marks
	words     *canvas.Canvas
	wordLayer *Overlay

	sky     *skyPass
	bodies  *bodyPass
	walls   wallPass
	dots    stream[raster.Dot]
	glows   stream[raster.Glow]
	strokes stream[raster.Stroke]

	buffer   framebuffer // in which a picture is made
	software softwarePass

	copies []*Renderer // for a frame's copies, which have trails and walls of their own
}

// The addresses of GL's functions are global, so they are looked up once, in the first context.
var (
	loadOnce sync.Once
	errLoad  error
)

// New returns a renderer for the current context, whose GL functions lookUp finds by name.
func New(lookUp func(name string) unsafe.Pointer) (*Renderer, error) {
	loadOnce.Do(func() { errLoad = gl.InitWithProcAddrFunc(lookUp) })
	if errLoad != nil {
		return nil, fmt.Errorf("the graphics driver lacks part of OpenGL 3.3: %w", errLoad)
	}
	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.DepthFunc(gl.LEQUAL)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	var l linker
	r := &Renderer{
		Overlay: newOverlay(&l), wordLayer: newOverlay(&l), words: canvas.New(),
		visible: visibility{software: inSoftware()},
		sky:     newSkyPass(&l), bodies: newBodyPass(&l),
		dots:    newStream[raster.Dot](l.link("dot.vert", "dot.frag"), false, 4),
		glows:   newStream[raster.Glow](l.link("glow.vert", "glow.frag"), true, 4, 1),
		strokes: newStream[raster.Stroke](l.link("stroke.vert", "stroke.frag"), true, 3, 3, 1),
	}
	r.marks.surfaces = surfaces{}
	r.walls = wallPass{program: l.link("wall.vert", "wall.frag"), surfaces: r.marks.surfaces}
	return r, l.err
}

// Draw paints a scene into the bound framebuffer. A scene without pixels paints nothing.
func (r *Renderer) Draw(scene Scene) (cost Cost) {
	if scene.Width <= 0 || scene.Height <= 0 {
		return cost
	}
	eye := scene.Camera.View(float64(scene.Width) / float64(scene.Height))
	lens := newLens(scene, &eye)
	r.visible.test(scene.Frame, &lens)
	r.marks.make(scene, lens, &r.visible)
	r.walls.prepare(scene, &eye, float64(r.visible.typical))
	cost.Bodies = r.visible.count()

	view, levels := newProjection(&eye, scene.Width, scene.Height), detailOf(scene.Frame.Look.Shape).levels
	target := boundFramebuffer()
	r.buffer.bind(view.Width, view.Height)
	gl.Enable(gl.DEPTH_TEST)
	r.bodies.prepare(levels, view)
	gl.Disable(gl.DEPTH_TEST)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	// A window keeps its rows from the top down. Given them in that order, a software driver copies the picture
	// instead of drawing it.
	flip := r.visible.software && target == 0 && len(r.walls.after) == 0
	if sky := skyOf(scene); r.visible.software {
		r.drawInSoftware(levels, view, sky, flip, &cost)
	} else {
		r.drawInHardware(levels, view, sky, &cost)
	}
	r.buffer.copyTo(target, int32(scene.Left), int32(scene.Bottom), flip)
	if f := scene.Frame; len(f.Labels)+len(f.Sketch.Texts) > 0 {
		letter(r.words, f, &lens)
		picture, patches := r.words.Image()
		r.wordLayer.Load(picture, patches, picture.Rect)
		r.wordLayer.blendAt(scene.Left, scene.Bottom)
		cost.Calls++
	}
	return cost
}

// Legend explains the colours that Draw gives a frame's bodies. It may be called before Draw or after.
func (r *Renderer) Legend(f *frame.Frame) Legend {
	r.visible.palette.fit(f)
	return r.visible.palette.legend()
}

// Remember adds a frame that will not be drawn to the trails of those that will. It does not touch GL.
func (r *Renderer) Remember(f *frame.Frame) {
	r.marks.trails.follow(f)
	for i := range f.Copies {
		if i == len(r.copies) {
			r.copies = append(r.copies, new(Renderer))
		}
		r.copies[i].Remember(&f.Copies[i])
	}
}

// ForRun returns the renderer for one of a frame's runs, numbered as Frame.Run has them.
func (r *Renderer) ForRun(index int) *Renderer {
	if index == 0 {
		return r
	}
	for len(r.copies) < index {
		r.copies = append(r.copies, new(Renderer))
	}
	if remembered := r.copies[index-1]; remembered.Overlay == nil { // it has nothing in GL yet
		other, _ := New(nil) // it has succeeded in this context before
		other.marks.trails, other.visible.leader = remembered.marks.trails, &r.visible.palette
		r.copies[index-1] = other
	}
	return r.copies[index-1]
}

func (r *Renderer) drawInHardware(levels []level, view *raster.Projection, sky sky, cost *Cost) {
	r.sky.draw(sky, cost)
	gl.Enable(gl.DEPTH_TEST)
	r.walls.draw(r.walls.before, view, cost)
	r.dots.draw(r.visible.dots, view, cost)
	r.bodies.draw(levels, r.visible.levels[:], view, cost)
	gl.DepthMask(false)
	r.strokes.draw(r.marks.strokes, view, cost)
	r.glows.draw(r.marks.glows, view, cost)
	gl.DepthMask(true)
	r.walls.draw(r.walls.after, view, cost)
	gl.Disable(gl.DEPTH_TEST)
}

// drawInSoftware leaves only the sky, the walls and the large bodies to the driver.
func (r *Renderer) drawInSoftware(levels []level, view *raster.Projection, sky sky, flip bool, cost *Cost) {
	r.software.begin(&r.buffer, sky, func() { r.sky.draw(sky, cost) })
	gl.Enable(gl.DEPTH_TEST)
	r.walls.draw(r.walls.before, view, cost)
	r.bodies.draw(levels[1:], r.visible.levels[1:], view, cost)
	gl.Disable(gl.DEPTH_TEST)

	var rocks raster.Rocks
	if levels[0].technique == rockSprites {
		rocks = r.bodies.rocks.copyOf(levels[0].atlas)
	}
	batch := raster.Batch{Dots: r.visible.dots, Sprites: r.visible.levels[0], Strokes: r.marks.strokes, Glows: r.marks.glows}
	r.software.draw(&r.buffer, batch, rocks, view, flip)
	if len(r.walls.after) > 0 {
		r.buffer.writeDepths(r.software.image.Depths)
		gl.Enable(gl.DEPTH_TEST)
		r.walls.draw(r.walls.after, view, cost)
		gl.Disable(gl.DEPTH_TEST)
	}
}
