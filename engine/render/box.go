package render

import (
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

var boxPaint = canvas.Color{R: 130, G: 165, B: 220, A: 70}

// outlineBox draws the edges of the world's box: those in front of what it holds, or else those behind.
func outlineBox(layer *canvas.Canvas, space *world.Space, view *frame.View, front bool) {
	if space.Boundary != world.Reflect && space.Boundary != world.Wrap {
		return
	}
	half, bounds := space.Size.Scale(0.5), layer.Bounds()
	onCanvas := func(local world.Vec3) canvas.Point {
		x, y := view.Screen(local)
		return canvas.Point{X: x * bounds.W, Y: y * bounds.H}
	}
	for axis := range 3 {
		u, v := (axis+1)%3, (axis+2)%3
		for _, side := range [4][2]float64{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
			if facesEye := side[0]*view.Eye.At(u) > half.At(u) || side[1]*view.Eye.At(v) > half.At(v); facesEye != front {
				continue
			}
			end := half.With(u, side[0]*half.At(u)).With(v, side[1]*half.At(v))
			if from, to, ok := inView(view, view.Local(end.With(axis, -half.At(axis))), view.Local(end)); ok {
				layer.Line(onCanvas(from), onCanvas(to), 1, boxPaint)
			}
		}
	}
}

// inView cuts a line of view space down to the part that is in the picture.
func inView(view *frame.View, from, to world.Vec3) (start, end world.Vec3, ok bool) {
	for _, outward := range [4]world.Vec3{
		{X: 1, Z: view.HalfWidth}, {X: -1, Z: view.HalfWidth}, {Y: 1, Z: view.HalfHeight}, {Y: -1, Z: view.HalfHeight},
	} {
		a, b := from.Dot(outward), to.Dot(outward)
		switch {
		case a > 0 && b > 0:
			return from, to, false
		case a > 0:
			from = from.AddScaled(to.Sub(from), a/(a-b))
		case b > 0:
			to = to.AddScaled(from.Sub(to), b/(b-a))
		}
	}
	return from, to, from.Z < 0 && to.Z < 0
}
