package camera

import (
	"math"
	"testing"

	"rubble/engine/world"
)

func near(a, b world.Vec3, scale float64) bool { return a.Sub(b).Length() <= 1e-9*scale }

func TestRayAndScreenAreInverses(t *testing.T) {
	for name, camera := range map[string]Camera{
		"slanted":       {Position: world.Vec3{X: 3, Y: 4, Z: -5}, Target: world.Vec3{X: 1}, Fov: 35},
		"straight down": {Position: world.Vec3{Y: 9}, Fov: 120},
		"zero":          {},
	} {
		view := camera.View(2)
		x, y := view.Screen(view.Local(view.Eye.AddScaled(view.Ray(0.9, 0.2), 7)))
		if !(math.Hypot(x-0.9, y-0.2) < 1e-12) || !near(view.Right.Cross(view.Up), view.Back, 1) || view.Up.Y < 0 {
			t.Errorf("%s: the ray shows at %v, %v in %+v", name, x, y, view)
		}
	}
}

func TestMovesAreAlikeAtEveryScale(t *testing.T) {
	for _, unit := range []float64{1e-30, 1, 1e30} {
		start := Camera{Position: world.Vec3{Z: 2 * unit}, Fov: 90}
		for name, move := range map[string]struct{ got, want world.Vec3 }{
			"orbit right": {start.Orbit(math.Pi/2, 0).Position, world.Vec3{X: 2}},
			"orbit up":    {start.Orbit(0, math.Pi/6).Position, world.Vec3{Y: 1, Z: math.Sqrt(3)}},
			"pan":         {start.Pan(0.25, -0.5).Target, world.Vec3{X: 1, Y: -2}},
			"zoom":        {start.Zoom(0.5).Position, world.Vec3{Z: 1}},
		} {
			if !near(move.got, move.want.Scale(unit), unit) {
				t.Errorf("%s at a unit of %g gave %v, want %v", name, unit, move.got, move.want)
			}
		}
	}
}

func TestOrbitStopsAtThePole(t *testing.T) {
	over := Camera{Position: world.Vec3{Z: 1}}.Orbit(0, 3).Orbit(0, 3)
	if view := over.View(1); over.Position.Y < 0.99 || !near(view.Right, world.Vec3{X: 1}, 1) {
		t.Errorf("the camera is at %v, with its right along %v", over.Position, view.Right)
	}
}

func TestEndlessZoomCanBeUndone(t *testing.T) {
	for _, factor := range []float64{0.01, 100} {
		camera := Camera{Position: world.Vec3{X: 101}, Target: world.Vec3{X: 100}}
		for range 500 {
			camera = camera.Zoom(factor)
		}
		if !camera.Position.InRange() || camera.Position.X <= 100 || camera.Zoom(1/factor) == camera {
			t.Errorf("zooming by %v ended at %v", factor, camera.Position)
		}
	}
}
