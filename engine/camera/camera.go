// Package camera is the geometry of looking at a world: where the camera is, how the user moves it, and where a
// point appears in its picture. It needs no cgo.
package camera

import (
	"math"

	"rubble/engine/world"
)

// DefaultFov is the vertical field of view in degrees.
const DefaultFov = 60

// Camera looks from Position at Target, with Y up.
type Camera struct {
	Position, Target world.Vec3
	Fov              float64  // vertical, in degrees
	Follow           world.ID // the body that Position and Target move with, or 0
}

// Viewpoint returns the part of the camera that the physics can use.
func (c Camera) Viewpoint() world.Viewpoint {
	return world.Viewpoint{Position: c.Position, Direction: c.Target.Sub(c.Position).Normalize()}
}

// View is a camera as a picture of one shape sees it. In view space the eye is at the origin and looks
// along -Z, with X to the right. On the screen (0, 0) is the top left corner and (1, 1) the bottom right.
type View struct {
	Eye             world.Vec3
	Right, Up, Back world.Vec3 // the axes of view space
	// HalfWidth and HalfHeight are the extent of the picture at distance 1.
	HalfWidth, HalfHeight float64
}

// View returns the camera's view for a picture whose width is aspect times its height.
// It is well defined for every camera, also one that looks straight down or at itself.
func (c Camera) View(aspect float64) View {
	back := c.Position.Sub(c.Target).Normalize()
	if back == (world.Vec3{}) {
		back = world.Vec3{Z: 1}
	}
	right := world.Vec3{X: back.Z, Z: -back.X}.Normalize()
	if right == (world.Vec3{}) {
		right = world.Vec3{X: 1}
	}
	fov := c.Fov
	if !(fov > 0 && fov < 180) {
		fov = DefaultFov
	}
	half := math.Tan(fov * math.Pi / 360)
	return View{Eye: c.Position, Right: right, Up: back.Cross(right), Back: back, HalfWidth: half * aspect, HalfHeight: half}
}

// Local returns a point of the world in view space.
func (v *View) Local(point world.Vec3) world.Vec3 {
	offset := point.Sub(v.Eye)
	return world.Vec3{X: offset.Dot(v.Right), Y: offset.Dot(v.Up), Z: offset.Dot(v.Back)}
}

// Screen returns where a point of view space appears. The point must lie in front of the eye.
func (v *View) Screen(local world.Vec3) (x, y float64) {
	return 0.5 - 0.5*local.X/(local.Z*v.HalfWidth), 0.5 + 0.5*local.Y/(local.Z*v.HalfHeight)
}

// Ray returns the direction, of length 1, from the eye through a point of the screen.
func (v *View) Ray(x, y float64) world.Vec3 {
	return v.Back.Scale(-1).AddScaled(v.Right, (2*x-1)*v.HalfWidth).AddScaled(v.Up, (1-2*y)*v.HalfHeight).Normalize()
}
