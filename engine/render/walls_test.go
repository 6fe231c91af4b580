//go:build cgo && linux

package render

import (
	"math"
	"testing"

	"rubble/engine/frame"
	"rubble/engine/physics/shape"
	"rubble/engine/world"
)

func TestAWallHidesOnlyWhatLiesBehindIt(t *testing.T) {
	e := newSheet(t)
	slab, err := shape.Box(world.Vec3{X: 100, Y: 60, Z: 2})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		opacity float64
		z       float32
		shows   bool
	}{{1, -50, false}, {1, 50, true}, {0.999, -50, false}, {0.999, 50, true}, {0, -50, true}} {
		for _, radius := range []float32{4, 25} {
			e.bothWays(func(way string) {
				wall := frame.Wall{Surface: slab, Pos: world.Vec3{X: 60, Y: 40}, Axes: [3]world.Vec3{{X: 1}, {Y: 1}, {Z: 1}}, Color: red, Opacity: c.opacity}
				picture := e.frame(&frame.Frame{Look: plain, Walls: []frame.Wall{wall}, Bodies: []frame.Body{painted(ball(60, 40, c.z, radius), green)}})
				if area, _, _ := patch(picture, 1); area > 0 != c.shows {
					t.Errorf("%s, %+v: %g pixels of the ball", way, c, area)
				}
				if area, x, y := patch(picture, 0); !c.shows && (math.Abs(area/6000-1) > 0.06 || math.Hypot(x-width/2-60, y-height/2+40) > 1) {
					t.Errorf("%s, %+v: %g pixels of the wall round %g, %g", way, c, area, x, y)
				}
			})
		}
	}
}
