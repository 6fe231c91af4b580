// Package camera is the geometry of looking at a world: where the camera is, how the user moves it, and where a
// point appears in its picture. It needs no cgo.
package camera

import (
	"math"

	"rubble/engine/portable"
	"rubble/engine/world"
)

// DefaultFov is the vertical field of view in degrees.
const DefaultFov = 60

// Narrowest is the shape of picture, width over height, that a camera is taken to be set up for.
const Narrowest = 4.0 / 3

// Camera looks from Position at Target, with Y up.
type Camera struct {
	Position, Target world.Vec3
	Fov              float64  // vertical, in degrees
	Follow           world.ID // the body that Position and Target move with, or 0
	// Orthographic takes the perspective away. The picture spans as much at the target as it would with it.
	Orthographic bool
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
	// Plane is 0 for a view with perspective. One without has its eye far back, and shows all things as large as they
	// would be at this distance. Local bends the world to that end, so what draws it needs to know only perspective.
	Plane float64
}

// standOff is how many times farther back than its camera the eye of a view without perspective is.
const standOff = 100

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
	half := portable.Tan(fov * math.Pi / 360)
	view := View{Eye: c.Position, Right: right, Up: back.Cross(right), Back: back}
	if c.Orthographic {
		view.Plane, half = standOff*c.Distance(), half/standOff
		view.Eye = c.Target.AddScaled(back, view.Plane)
	}
	view.HalfWidth, view.HalfHeight = half*aspect, half
	return view
}

// Local returns a point of the world in view space.
func (v *View) Local(point world.Vec3) world.Vec3 {
	offset := point.Sub(v.Eye)
	local := world.Vec3{X: offset.Dot(v.Right), Y: offset.Dot(v.Up), Z: offset.Dot(v.Back)}
	if v.Plane > 0 {
		local.X, local.Y = v.Sized(local.X, local), v.Sized(local.Y, local)
	}
	return local
}

// Sized returns how long a length of the world is in view space, at a point there.
func (v *View) Sized(length float64, local world.Vec3) float64 {
	if v.Plane > 0 {
		return length * math.Abs(local.Z) / v.Plane
	}
	return length
}

// Screen returns where a point of view space appears. The point must lie in front of the eye.
func (v *View) Screen(local world.Vec3) (x, y float64) {
	return 0.5 - 0.5*local.X/(local.Z*v.HalfWidth), 0.5 + 0.5*local.Y/(local.Z*v.HalfHeight)
}

// Ray returns the direction, of length 1, from the eye through a point of the screen.
func (v *View) Ray(x, y float64) world.Vec3 {
	return v.Back.Scale(-1).AddScaled(v.Right, (2*x-1)*v.HalfWidth).AddScaled(v.Up, (1-2*y)*v.HalfHeight).Normalize()
}

// Cast returns the ray of all that shows at a point of the screen. Its direction has length 1.
func (v *View) Cast(x, y float64) (from, dir world.Vec3) {
	if v.Plane == 0 {
		return v.Eye, v.Ray(x, y)
	}
	return v.Eye.AddScaled(v.Right, (2*x-1)*v.HalfWidth*v.Plane).AddScaled(v.Up, (1-2*y)*v.HalfHeight*v.Plane), world.Vec3{}.Sub(v.Back)
}
