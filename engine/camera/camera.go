// Package camera is the geometry of looking at a world: where the camera is, how the user moves it, and where a
// point appears in its picture. It needs no cgo.
package camera

import "rubble/engine/world"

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
