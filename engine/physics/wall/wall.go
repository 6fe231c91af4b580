// Package wall puts shapes in the world and moves them. It says when a sphere in flight hits one, and how a sphere lies
// against one. A Set never changes, so it is safe for concurrent use.
package wall

import (
	"cmp"
	"errors"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/shape"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// Wall is a copy of one wall's values. It moves on by Vel and Spin, and nothing slows it.
type Wall struct {
	ID       world.WallID // set by the simulation
	Shape    *shape.Shape
	Pos      vec3 // of the shape's origin
	Rotation vec3 // in degrees: about x, then y, then z
	Vel      vec3
	Spin     vec3 // angular velocity, about Pos
	Impulse  vec3 // the sum of all that bodies have given it; set by the simulation
	Color    world.Color
	Opacity  float64 // up to 1; with 0 the renderer chooses
	Hidden   bool    // it is not drawn
	Material string
	Tag      string
}

// Validate says what is wrong with the wall's values, if anything.
func (w *Wall) Validate() error {
	if w.Shape == nil || w.Shape.PieceCount() == 0 {
		return errors.New("the wall has no shape")
	}
	return cmp.Or(
		world.CheckVector("pos", w.Pos), world.CheckVector("rotation", w.Rotation),
		world.CheckVector("vel", w.Vel), world.CheckVector("spin", w.Spin), world.CheckBetween("opacity", w.Opacity, 0, 1),
	)
}

// Course is a wall as it was at a time, from which its place at any other follows.
type Course struct {
	Wall
	Since    float64
	Revision uint64 // is higher than that of any other wall after each change that bodies could feel
}

// At returns the wall's values at a time.
func (c *Course) At(time float64) Wall {
	w := c.Wall
	w.Pos = w.Pos.AddScaled(w.Vel, time-c.Since)
	if w.Spin != (vec3{}) && time != c.Since {
		w.Rotation = TurnOf(w.Rotation).then(w.Spin.Scale(time - c.Since)).angles(w.Rotation)
	}
	return w
}

// Placed is a wall of a Set.
type Placed struct {
	Course
	MaterialNumber uint16

	turn    Turn // at Since
	turns   bool // its spin moves the shape, and not only the surface within it
	sweeper int  // its place among the walls that sweep

	// In a wrapping box; see wrap.go.
	wraps  vec3 // 1 along each axis on which its cell moves with it, and else 0
	middle vec3 // from its origin to the middle of its cell
}

func place(course Course, box *geom.Box) Placed {
	w := Placed{Course: course, turn: TurnOf(course.Rotation)}
	w.turns = w.Spin != vec3{} && !w.Shape.RoundAbout(w.turn.in(w.Spin))
	w.fit(box)
	return w
}

// Moves reports whether the wall's surface moves at all.
func (w *Placed) Moves() bool { return w.Vel != vec3{} || w.Spin != vec3{} }

// Sweeps reports whether the wall takes up other space as time goes by.
func (w *Placed) Sweeps() bool { return w.Vel != vec3{} || w.turns }

// Whirl returns the acceleration of what goes round with the wall at a place.
func (w *Placed) Whirl(box *geom.Box, at Moment, pos vec3) float64 {
	return w.Spin.Cross(w.Spin.Cross(w.arm(box, at, pos))).Length()
}

// Carries returns the velocity that keeps a body at a place on the wall's shape.
func (w *Placed) Carries(box *geom.Box, at Moment, pos vec3) vec3 {
	if !w.turns {
		return w.Vel
	}
	return w.Vel.Add(w.Spin.Cross(w.arm(box, at, pos)))
}

// Seen returns a body's velocity as seen from the wall's shape, and the acceleration that its turning seems to give.
func (w *Placed) Seen(box *geom.Box, at Moment, pos, vel vec3) (seen, swerve vec3) {
	carried := w.Carries(box, at, pos)
	seen = vel.Sub(carried)
	if w.turns {
		swerve = carried.Sub(w.Vel).AddScaled(seen, 2).Cross(w.Spin)
	}
	return seen, swerve
}

// arm returns the way to a place from the origin of the wall's nearest image.
func (w *Placed) arm(box *geom.Box, at Moment, pos vec3) vec3 {
	origin := w.originAt(at)
	if w.wraps != (vec3{}) {
		cell := w.cell(origin)
		pos = box.Nearest(pos.Sub(cell)).Add(cell)
	}
	return pos.Sub(origin)
}

// Moment is a time in two parts, so that the small one keeps its digits late in a run.
type Moment struct{ Start, After float64 }

func (w *Placed) originAt(at Moment) vec3 {
	return w.Pos.AddScaled(w.Vel, at.Start-w.Since).AddScaled(w.Vel, at.After)
}

func (w *Placed) poseAt(at Moment) (origin vec3, turn Turn) {
	origin, turn = w.originAt(at), w.turn
	if w.turns {
		turn = turn.then(w.Spin.Scale(at.Start - w.Since)).then(w.Spin.Scale(at.After))
	}
	return origin, turn
}
