package frame

import "rubble/engine/camera"

// Camera is camera.Camera.
type Camera = camera.Camera

// DefaultFov is camera.DefaultFov.
const DefaultFov = camera.DefaultFov
