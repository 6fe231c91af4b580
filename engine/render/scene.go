package render

import (
	"rubble/engine/camera"
	"rubble/engine/frame"
)

// Scene is what one picture shows.
type Scene struct {
	Frame         *frame.Frame
	Camera        camera.Camera // in place of the frame's, since a window moves its own at once
	Width, Height int           // in pixels
	Left, Bottom  int           // pixels of the framebuffer beside and below it, which are left alone
	Scale         float64       // pixels to a point
}
