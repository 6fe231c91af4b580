// Package render draws frames with OpenGL 3.3, into a window's context or one without a display.
//
// A picture is the sky, then the bodies that pass the visibility test, in one draw call for each level of detail,
// then marks (lines and glows), then words. An Overlay lays 2D drawing over it. Where the driver has no GPU, the software
// rasteriser in package raster paints the small bodies and the marks instead.
// Everything that touches GL needs cgo and belongs to the thread whose context is current.
package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/render/raster"
	"rubble/engine/world"
)

// Scene is what one picture shows.
type Scene struct {
	Frame         *frame.Frame
	Camera        camera.Camera // in place of the frame's, since a window moves its own at once
	Width, Height int           // in pixels
	Left, Bottom  int           // pixels of the framebuffer beside and below it, which are left alone
	Scale         float64       // pixels to a point
	NoGhosts      bool          // leave out the path that the selected body would have taken
}

func newProjection(view *camera.View, width, height int) *raster.Projection {
	row := func(v world.Vec3) mgl64.Vec3 { return mgl64.Vec3{v.X, v.Y, v.Z} }
	turn := mgl64.Mat4ToQuat(mgl64.Mat3FromRows(row(view.Right), row(view.Up), row(view.Back)).Mat4())
	return &raster.Projection{
		Width: int32(width), Height: int32(height),
		Focal: float32(float64(height) / (2 * view.HalfHeight)),
		Turn:  [4]float32{float32(turn.X()), float32(turn.Y()), float32(turn.Z()), float32(turn.W)},
	}
}
