package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"rubble/engine/camera"
	"rubble/engine/render/raster"
	"rubble/engine/world"
)

func newProjection(view *camera.View, width, height int) *raster.Projection {
	row := func(v world.Vec3) mgl64.Vec3 { return mgl64.Vec3{v.X, v.Y, v.Z} }
	turn := mgl64.Mat4ToQuat(mgl64.Mat3FromRows(row(view.Right), row(view.Up), row(view.Back)).Mat4())
	return &raster.Projection{
		Width: int32(width), Height: int32(height),
		Focal: float32(float64(height) / (2 * view.HalfHeight)),
		Turn:  [4]float32{float32(turn.X()), float32(turn.Y()), float32(turn.Z()), float32(turn.W)},
	}
}
