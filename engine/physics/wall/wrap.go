package wall

import (
	"math"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/shape"
)

// In a wrapping box a wall repeats, with all of it that lies in its cell: a box of the world's size. Along an axis on
// which the wall fits, the cell goes with it, so it wraps as a body does. Along the others the cell is the world's box.

// onFace is how far beyond a face, as a share of the box, a point still counts as within it.
const onFace = 1e-9

// fit lays the wall's cell, and brings the wall into the box.
func (w *Placed) fit(box *geom.Box) {
	if !box.Wraps || w.Shape.Endless() {
		return
	}
	reach := w.reach()
	for axis := range 3 {
		lo, hi, half := reach.Lo.At(axis), reach.Hi.At(axis), float64(box.Half.At(axis)*(1+onFace))
		if leaves := w.Vel.At(axis) != 0 || lo < -half || hi > half; leaves && hi-lo <= 2*half && (axis < 2 || !box.Flat) {
			w.wraps, w.middle = w.wraps.With(axis, 1), w.middle.With(axis, float64((lo+hi)/2)-w.Pos.At(axis))
		}
	}
	cell := w.cell(w.Pos)
	w.Pos = w.Pos.Add(box.Nearest(cell).Sub(cell))
}

// reach returns bounds that hold the wall at Since, however it turns.
func (w *Placed) reach() shape.Bounds {
	if !w.turns {
		return w.bounds()
	}
	axis, all := w.Spin.Normalize(), shape.BoundsOf(w.corners()[0])
	across := func(share float64) float64 { return math.Sqrt(max(0, 1-float64(share*share))) }
	for _, corner := range w.corners() {
		center := w.Pos.AddScaled(axis, corner.Sub(w.Pos).Dot(axis))
		circle := vec3{X: across(axis.X), Y: across(axis.Y), Z: across(axis.Z)}.Scale(corner.Sub(center).Length())
		all = shape.BoundsOf(all.Lo, all.Hi, center.Sub(circle), center.Add(circle))
	}
	return all
}

// cell returns the middle of the wall's cell when its origin is at a place.
func (w *Placed) cell(origin vec3) vec3 {
	middle := origin.Add(w.middle)
	return vec3{X: float64(middle.X * w.wraps.X), Y: float64(middle.Y * w.wraps.Y), Z: float64(middle.Z * w.wraps.Z)}
}

// overhang returns how far a standing wall reaches out of the box where it wraps.
func (w *Placed) overhang(box *geom.Box) (most float64) {
	for axis := range 3 {
		if w.wraps.At(axis) != 0 {
			bounds := w.bounds()
			most = max(most, bounds.Hi.At(axis)-box.Half.At(axis), -bounds.Lo.At(axis)-box.Half.At(axis))
		}
	}
	return most
}

// counts reports whether a point of the wall takes part.
func (w *Placed) counts(box *geom.Box, origin, point vec3) bool {
	return !box.Wraps || w.Shape.Endless() || box.Holds(point.Sub(w.cell(origin)), -float64(onFace*box.Half.X))
}

// EachOrigin visits the places of the origin at which some of the wall lies in the box. Only one that wraps has several.
func EachOrigin(w Wall, box *geom.Box, visit func(origin vec3)) {
	placed := place(Course{Wall: w}, box)
	if placed.wraps == (vec3{}) {
		visit(w.Pos)
		return
	}
	origins, reach := []vec3{placed.Pos}, placed.reach()
	for axis := range 3 {
		half := box.Half.At(axis) * (1 + onFace)
		if placed.wraps.At(axis) == 0 || reach.Lo.At(axis) >= -half && reach.Hi.At(axis) <= half {
			continue
		}
		for _, origin := range origins {
			origins = append(origins, origin.With(axis, origin.At(axis)-math.Copysign(box.Size.At(axis), reach.Middle().At(axis))))
		}
	}
	for _, origin := range origins {
		visit(origin)
	}
}

// eachImage visits the shifts that bring each part of a sphere into a wrapping box. In any other it visits zero.
func eachImage(box *geom.Box, center vec3, radius float64, visit func(shift vec3)) {
	if !box.Wraps || box.Holds(center, radius) {
		visit(vec3{})
		return
	}
	var first, count [3]float64
	for axis := range first {
		at, period := center.At(axis), box.Size.At(axis)
		reach := min(radius, 2*period)
		first[axis] = math.Round((at - reach) / period)
		count[axis] = math.Round((at+reach)/period) - first[axis] + 1
	}
	if box.Flat {
		first[2], count[2] = 0, 1
	}
	for z := range int(count[2]) {
		for y := range int(count[1]) {
			for x := range int(count[0]) {
				visit(vec3{X: -(first[0] + float64(x)) * box.Size.X, Y: -(first[1] + float64(y)) * box.Size.Y, Z: -(first[2] + float64(z)) * box.Size.Z})
			}
		}
	}
}
