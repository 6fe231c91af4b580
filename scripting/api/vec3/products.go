package vec3

import (
	"math"

	"rubble/engine/world"
)

// These round every product, as native functions do. World.Vec3's methods may use a fused multiply-add instead.

func dot(v, w world.Vec3) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

func cross(v, w world.Vec3) world.Vec3 {
	return world.Vec3{
		X: float64(v.Y*w.Z) - float64(v.Z*w.Y), Y: float64(v.Z*w.X) - float64(v.X*w.Z), Z: float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

func norm(v world.Vec3) float64 { return math.Sqrt(dot(v, v)) }

func normalize(v world.Vec3) world.Vec3 {
	length := norm(v)
	if length == 0 {
		return world.Vec3{}
	}
	return world.Vec3{X: v.X / length, Y: v.Y / length, Z: v.Z / length}
}
