package camera

import (
	"math"
	"testing"

	"rubble/engine/world"
)

func TestFlyingCamera(t *testing.T) {
	start := Camera{Position: world.Vec3{X: 1, Z: 2}, Target: world.Vec3{X: 1}}
	for name, c := range map[string]struct {
		got              Camera
		position, target world.Vec3
	}{
		"turn right":       {start.Turn(math.Pi/2, 0), start.Position, world.Vec3{X: 3, Z: 2}},
		"turn up":          {start.Turn(0, math.Pi/6), start.Position, world.Vec3{X: 1, Y: 1, Z: 2 - math.Sqrt(3)}},
		"fly":              {start.Fly(1, 2, 3), world.Vec3{X: 3, Y: 4, Z: -4}, world.Vec3{X: 3, Y: 4, Z: -6}},
		"turn, then fly":   {start.Turn(math.Pi/2, 0).Fly(0, 0, 1), world.Vec3{X: 3, Z: 2}, world.Vec3{X: 5, Z: 2}},
		"out of the world": {start.Fly(0, 0, math.MaxFloat64), start.Position, start.Target},
	} {
		if miss := c.got.Position.Sub(c.position).Length() + c.got.Target.Sub(c.target).Length(); !(miss < 1e-9) {
			t.Errorf("%s: at %v, looking at %v", name, c.got.Position, c.got.Target)
		}
	}
}
