package camera

import (
	"cmp"
	"math"

	"rubble/engine/portable"
	"rubble/engine/world"
)

const (
	// steepest keeps an orbit short of the poles, where the picture would flip.
	steepest = math.Pi/2 - 1e-3
	// closest, as a share of the target's distance from the origin, keeps Position apart from Target.
	closest = 1e-9
)

// Distance returns how far the camera is from its target. Every move is relative to it, so that the
// controls feel the same in any unit of length.
func (c Camera) Distance() float64 { return c.Position.Sub(c.Target).Length() }

// Orbit carries the camera round its target by angles in radians: to its right, and up.
func (c Camera) Orbit(right, up float64) Camera {
	view := c.View(1)
	heading := portable.Atan2(-view.Right.Z, view.Right.X) + right
	height := portable.Atan2(view.Back.Y, portable.Hypot(view.Back.X, view.Back.Z)) + up
	height = min(max(height, -steepest), steepest)
	level := portable.Cos(height)
	back := world.Vec3{X: level * portable.Sin(heading), Y: portable.Sin(height), Z: level * portable.Cos(heading)}
	c.Position = c.Target.AddScaled(back, c.Distance())
	return c
}

// Pan slides the camera and its target to the right and up, by shares of the picture's height at the target.
func (c Camera) Pan(right, up float64) Camera {
	view := c.View(1)
	height := 2 * view.HalfHeight * cmp.Or(view.Plane, c.Distance())
	return c.Shift(view.Right.Scale(right*height).AddScaled(view.Up, up*height))
}

// Shift moves the camera and its target alike, unless that would take them out of the world's range.
func (c Camera) Shift(by world.Vec3) Camera {
	position, target := c.Position.Add(by), c.Target.Add(by)
	if position.InRange() && target.InRange() {
		c.Position, c.Target = position, target
	}
	return c
}

// Zoom multiplies the distance to the target by factor.
func (c Camera) Zoom(factor float64) Camera {
	distance := max(c.Distance()*factor, c.Target.Length()*closest, world.Smallest)
	if position := c.Target.AddScaled(c.View(1).Back, distance); position.InRange() {
		c.Position = position
	}
	return c
}

// Turn swings the view, while the camera stays where it is, by angles in radians: to the right, and up.
func (c Camera) Turn(right, up float64) Camera {
	back := c.Orbit(-right, -up).View(1).Back
	if target := c.Position.AddScaled(back, -c.Distance()); target.InRange() {
		c.Target = target
	}
	return c
}

// Fly moves the camera and its target along the axes of the view, by multiples of the distance between them.
func (c Camera) Fly(right, up, forward float64) Camera {
	view := c.View(1)
	return c.Shift(view.Right.Scale(right).AddScaled(view.Up, up).AddScaled(view.Back, -forward).Scale(c.Distance()))
}
