//go:build cgo && linux

package render

import (
	"math"
	"testing"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/world"
)

// plain has a black sky, and spheres.
var plain = frame.Look{Shape: frame.Spheres, Box: frame.BoxHidden, Sky: world.Color{A: 255}}

// newSheet looks straight at the origin, with a unit to a pixel.
func newSheet(t *testing.T) *fixture {
	e := newFixture(t, width, height)
	e.scene.Camera = camera.Camera{Position: world.Vec3{Z: height / 2}, Fov: 90, Orthographic: true}
	return e
}

func TestWithoutPerspectiveDepthChangesNeitherPlaceNorSize(t *testing.T) {
	e := newSheet(t)
	e.bothWays(func(way string) {
		for _, radius := range []float32{10, 40} {
			for _, z := range []float32{-3000, 0, 2000} {
				behind := painted(ball(100, 30, z-100, radius/2), red)
				picture := e.frame(&frame.Frame{Look: plain, Bodies: []frame.Body{painted(ball(100, 30, z, radius), green), behind}})
				area, x, y := patch(picture, 1)
				hidden, _, _ := patch(picture, 0)
				if math.Abs(math.Sqrt(area/math.Pi)-float64(radius)) > 0.6 || math.Hypot(x-width/2-100, y-height/2+30) > 0.5 || hidden > 0 {
					t.Errorf("%s, radius %g at z = %g: %g pixels round %g, %g, and %g of the ball behind", way, radius, z, area, x, y, hidden)
				}
			}
		}
	})
}

func TestWhatAScriptDrawsIsWhereItSays(t *testing.T) {
	e := newSheet(t)
	at, speck := world.Vec3{X: 60, Y: 40}, painted(ball(60, 40, 0, 0.01), green)
	figure := func(f frame.Figure) frame.Frame {
		f.Color, f.Width = green, 2
		return frame.Frame{Sketch: frame.Sketch{Figures: []frame.Figure{f}}}
	}
	star := painted(ball(60, 40, 0, 10), green)
	star.Glow = true
	for name, c := range map[string]struct {
		frame       frame.Frame
		leastSize   float64
		least, most float64 // pixels
	}{
		"a line":       {figure(frame.Figure{From: world.Vec3{X: 10, Y: 40}, To: world.Vec3{X: 110, Y: 40}}), 0, 190, 210},
		"an arrow":     {figure(frame.Figure{Kind: frame.ArrowFigure, From: world.Vec3{X: 2, Y: 40}, To: world.Vec3{X: 102, Y: 40}}), 0, 220, 270},
		"a circle":     {figure(frame.Figure{Kind: frame.CircleFigure, From: at, Radius: 30}), 0, 370, 600},
		"a text":       {frame.Frame{Sketch: frame.Sketch{Texts: []frame.Text{{Text: "HOH", At: at, Size: 20, Color: green}}}}, 0, 150, 600},
		"a least size": {frame.Frame{Bodies: []frame.Body{speck}}, 20, 290, 360},
		"a glow":       {frame.Frame{Bodies: []frame.Body{star}}, 0, 1200, 5000},
	} {
		e.bothWays(func(way string) {
			c.frame.Look = plain
			c.frame.Look.LeastSize = c.leastSize
			if area, x, y := patch(e.frame(&c.frame), 1); area < c.least || area > c.most || math.Hypot(x-width/2-60, y-height/2+40) > 3 {
				t.Errorf("%s, %s: %g pixels round %.1f, %.1f", name, way, area, x, y)
			}
		})
	}
}

func TestLabelsKeepOutOfEachOthersWay(t *testing.T) {
	e := newSheet(t)
	f := &frame.Frame{Look: plain, Bodies: []frame.Body{ball(0, 0, 0, 3)}}
	bare, last := e.frame(f), 0
	for count := 1; count <= 5; count++ {
		f.Labels = append(f.Labels, frame.Label{Text: "Io"})
		inked := difference(bare, e.frame(f))
		if count <= 2 && inked < last+20 || count == 5 && inked != last {
			t.Errorf("%d labels on one spot take %d pixels, and one fewer %d", count, inked, last)
		}
		last = inked
	}
}

func TestPlainSkyAndNoFlashes(t *testing.T) {
	e := newSheet(t)
	e.bothWays(func(way string) {
		f := &frame.Frame{Look: frame.Look{Sky: green, NoFlashes: true}, Flashes: []frame.Flash{{Radius: 10, Strength: 1}}}
		if area, _, _ := patch(e.frame(f), 1); area != width*height {
			t.Errorf("%s: only %g pixels have the sky's colour", way, area)
		}
	})
}
