package frame

import "rubble/engine/camera"

// A program that calls Sim.Draw may name the camera's types through this package.
type (
	Camera = camera.Camera
	View   = camera.View
)

// DefaultFov is the vertical field of view in degrees.
const DefaultFov = camera.DefaultFov
