//go:build cgo

package render

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/render/raster"
	"rubble/engine/world"
)

// wallPass draws walls. Opaque ones come before the bodies, and the others after them, the farthest first.
// In a flat world all lie behind the bodies.
type wallPass struct {
	program       program
	surfaces      surfaces
	before, after []*frame.Wall

	frame   *frame.Frame
	eye     *camera.View
	target  world.Vec3
	typical float64
}

// prepare begins a picture, after its marks have been made. It frees the surfaces that have gone.
func (p *wallPass) prepare(scene Scene, eye *camera.View, typical float64) {
	f := scene.Frame
	p.frame, p.eye, p.target, p.typical = f, eye, scene.Camera.Target, typical
	p.before, p.after = p.before[:0], p.after[:0]
	for i := range f.Walls {
		w := &f.Walls[i]
		if opaque := opacityOf(w, p.surfaces.of(w), f) == 1; f.Space.Flat || opaque && !p.fades(w) {
			p.before = append(p.before, w)
		} else {
			p.after = append(p.after, w)
		}
	}
	slices.SortStableFunc(p.after, func(a, b *frame.Wall) int { return cmp.Compare(eye.Local(a.Pos).Z, eye.Local(b.Pos).Z) })
	for form, s := range p.surfaces {
		if !s.used {
			gl.DeleteVertexArrays(1, new(s.array))
			gl.DeleteBuffers(1, new(s.buffer))
			delete(p.surfaces, form)
		}
		s.used = false
	}
}

// fades reports whether a wall has no edge at which it could end.
func (p *wallPass) fades(w *frame.Wall) bool {
	return w.Surface.Endless() && p.frame.Space.Boundary == world.Open
}

// draw needs the depth test on, and leaves it so.
func (p *wallPass) draw(walls []*frame.Wall, view *raster.Projection, cost *Cost) {
	if len(walls) == 0 {
		return
	}
	p.program.useWith(view)
	gl.Uniform1f(p.program.uniform("plane"), float32(p.eye.Plane/p.typical))
	gl.Enable(gl.BLEND)
	for _, w := range walls {
		s := p.surfaces[w.Surface]
		s.bind()
		if s.count == 0 {
			continue
		}
		rgb, opacity := wallInk(w, &p.frame.Look), opacityOf(w, s, p.frame)
		gl.Uniform4f(p.program.uniform("paint"), float32(rgb[0])/255, float32(rgb[1])/255, float32(rgb[2])/255, float32(opacity))
		p.setFlag("striped", w.Striped)
		p.setFlag("fading", p.fades(w))
		p.place(w, s)
		gl.DepthMask(opacity == 1 && !p.fades(w))
		gl.DrawArrays(gl.TRIANGLES, 0, s.count)
		cost.Calls++
	}
	gl.DepthMask(true)
	if p.frame.Space.Flat {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
	}
}

func (p *wallPass) setFlag(name string, on bool) {
	var value int32
	if on {
		value = 1
	}
	gl.Uniform1i(p.program.uniform(name), value)
}

// place tells the program where a wall is. An endless one is cut off at the box, or else lies round the camera's target.
func (p *wallPass) place(w *frame.Wall, s *surface) {
	origin, size, space := w.Pos, s.size, &p.frame.Space
	var perHalf world.Vec3
	if w.Surface.Endless() {
		middle, normal := p.target, turnedBy(&w.Axes, s.facing)
		size = 2 * p.eye.Eye.Sub(middle).Length() * p.eye.HalfWidth
		if !p.fades(w) {
			middle, size, perHalf = world.Vec3{}, space.Size.Length(), world.Vec3{X: 2 / space.Size.X, Y: 2 / space.Size.Y, Z: 2 / space.Size.Z}
		}
		origin = middle.AddScaled(normal, w.Pos.Sub(middle).Dot(normal))
	}
	inView := func(v world.Vec3) world.Vec3 {
		return world.Vec3{X: v.Dot(p.eye.Right), Y: v.Dot(p.eye.Up), Z: v.Dot(p.eye.Back)}
	}
	inBox := func(v world.Vec3) world.Vec3 {
		return world.Vec3{X: v.X * perHalf.X, Y: v.Y * perHalf.Y, Z: v.Z * perHalf.Z}
	}
	var toView, toBox [3][3]float32
	for i, axis := range w.Axes {
		toView[i], toBox[i] = narrowed(inView(axis)), narrowed(inBox(axis.Scale(size)))
	}
	at, offset := narrowed(inView(origin.Sub(p.eye.Eye)).Scale(1/p.typical)), narrowed(inBox(origin))
	gl.UniformMatrix3fv(p.program.uniform("toView"), 1, false, &toView[0][0])
	gl.UniformMatrix3fv(p.program.uniform("toBox"), 1, false, &toBox[0][0])
	gl.Uniform4f(p.program.uniform("place"), at[0], at[1], at[2], float32(size/p.typical))
	gl.Uniform3f(p.program.uniform("boxOffset"), offset[0], offset[1], offset[2])
}

// bind hands the triangles to GL the first time.
func (s *surface) bind() {
	if len(s.corners) > 0 {
		s.array, s.buffer, s.count = newVertexArray(), newBuffer(gl.ARRAY_BUFFER), int32(len(s.corners))
		upload(gl.ARRAY_BUFFER, s.corners, gl.STATIC_DRAW)
		attribute(0, 3, gl.FLOAT, unsafe.Sizeof(wallCorner{}), 0)
		attribute(1, 3, gl.FLOAT, unsafe.Sizeof(wallCorner{}), unsafe.Offsetof(wallCorner{}.normal))
		s.corners = nil
	}
	gl.BindVertexArray(s.array)
}
