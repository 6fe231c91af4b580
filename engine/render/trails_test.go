package render

import (
	"math"
	"testing"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// followed returns the longest trails of bodies that all take one path, at a speed of up to 10 a step.
func followed(bodies int, steps uint64, path func(step float64) (x, y float64)) *trails {
	t, f := new(trails), frame.Frame{Bodies: make([]frame.Body, bodies), Look: frame.Look{Trails: frame.LongestTrails}}
	for f.Number = range steps {
		f.Time = float64(f.Number)
		x, y := path(f.Time)
		for i := range f.Bodies {
			f.Bodies[i] = frame.Body{ID: world.ID(i + 1), Pos: [3]float32{float32(x), float32(y)}, Vel: [3]float32{10}, Radius: 1}
		}
		t.follow(&f)
	}
	return t
}

func TestLongTrailsAreRoundInBoundedMemory(t *testing.T) {
	const radius = 100
	for _, c := range []struct {
		bodies      int
		lap         float64
		steps, kept uint64
	}{{1, 90, 40000, 36000}, {10, 1000, 40000, 36000}, {mostTrails, 200, 2000, 1000}} {
		all := followed(c.bodies, c.steps, func(step float64) (x, y float64) {
			sin, cos := math.Sincos(2 * math.Pi * step / c.lap)
			return radius * cos, radius * sin
		})
		points, sag := all.paths[1].points, 0.0
		for i := range points[1:] {
			sag = max(sag, radius-vector(points[i].pos).Add(vector(points[i+1].pos)).Length()/2)
		}
		kept, room := c.steps-points[0].step, c.bodies*cap(points)
		if sag > 0.003*radius || kept < c.kept || room > 2*trailPoints {
			t.Errorf("%+v: the trail is up to %.2f off the circle, over %d steps, with room for %d points", c, sag, kept, room)
		}
	}
}

func TestTrailKeepsItsCornersAndNoTrembling(t *testing.T) {
	points := followed(1, 3000, func(step float64) (x, y float64) {
		return min(step, 200), math.Abs(min(step, 200)-100) + 0.01*math.Mod(step, 2)
	}).paths[1].points
	if corner := points[1].pos; corner != [3]float32{100} || len(points) > 12 {
		t.Errorf("the first corner is at %v, and there are %d points", corner, len(points))
	}
}

func TestSkippedFramesLeaveNoChord(t *testing.T) {
	const radius, lap = 100, 360
	for stride, bridged := range map[uint64]bool{3: true, 20: true, 90: true, 150: true, 200: false, 300: false, 400: false} {
		all, f := new(trails), frame.Frame{Look: frame.Look{Trails: frame.LongestTrails}}
		for ; f.Number < 4*lap; f.Number += stride {
			f.Time = 2 * math.Pi * float64(f.Number) / lap
			x, y := float32(radius*math.Cos(f.Time)), float32(radius*math.Sin(f.Time))
			f.Bodies = []frame.Body{{ID: 1, Pos: [3]float32{x, y}, Vel: [3]float32{-y, x}, Radius: 1}}
			all.follow(&f)
		}
		points := all.paths[1].points
		for i, point := range points[1:] {
			off := math.Abs(radius - vector(points[i].pos).Add(vector(point.pos)).Length()/2)
			if point.jumped == bridged || bridged && off > 0.01*radius {
				t.Fatalf("with one frame in %d, piece %d is %.2f off the circle; broken = %v", stride, i, off, point.jumped)
			}
		}
	}
}
