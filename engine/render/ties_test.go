//go:build cgo && linux

package render

import (
	"math"
	"testing"

	"rubble/engine/frame"
	"rubble/engine/world"
)

func TestEachKindOfLinkHasItsShape(t *testing.T) {
	e := newSheet(t)
	for _, c := range []struct {
		kind              world.LinkKind
		length, sag, area float64
	}{{world.Rod, 100, 0, 200}, {world.Rope, 100, 0, 200}, {world.Rope, 130, 24, 340}, {world.Spring, 100, 0, 400}} {
		e.bothWays(func(way string) {
			tie := frame.Tie{From: world.Vec3{X: 10, Y: 40}, To: world.Vec3{X: 110, Y: 40}, Length: c.length, Radius: 29, Kind: c.kind, Color: green}
			area, x, y := patch(e.frame(&frame.Frame{Look: plain, Ties: []frame.Tie{tie}}), 1)
			if math.Abs(area/c.area-1) > 0.25 || math.Hypot(x-width/2-60, y-height/2+40-c.sag) > 3 {
				t.Errorf("a %s of %g, %s: %g pixels round %.1f, %.1f", c.kind, c.length, way, area, x-width/2, y-height/2)
			}
		})
	}
}
