package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"rubble/engine/camera"
	"rubble/engine/world"
)

// lens holds the uniforms of view.glsl.
type lens struct {
	width, height int32
	focal         float32
	turn          [4]float32
}

func newLens(view *camera.View, width, height int) *lens {
	row := func(v world.Vec3) mgl64.Vec3 { return mgl64.Vec3{v.X, v.Y, v.Z} }
	turn := mgl64.Mat4ToQuat(mgl64.Mat3FromRows(row(view.Right), row(view.Up), row(view.Back)).Mat4())
	return &lens{
		width: int32(width), height: int32(height),
		focal: float32(float64(height) / (2 * view.HalfHeight)),
		turn:  [4]float32{float32(turn.X()), float32(turn.Y()), float32(turn.Z()), float32(turn.W)},
	}
}
