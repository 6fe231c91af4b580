//go:build cgo && linux

package render

import (
	"image"
	"image/color"
	"math"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/image/draw"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

var (
	red    = world.Color{R: 255, A: 255}
	green  = world.Color{G: 255, A: 255}
	shapes = []frame.Shape{frame.Rocks, frame.Spheres}
)

// fixture draws without a display, on the test's own thread.
type fixture struct {
	*Renderer
	t      testing.TB
	target *Target
	scene  Scene
	cost   Cost
}

func newFixture(t testing.TB, width, height int) *fixture {
	return newFixtureFrom(t, NewHeadless, width, height)
}

func newFixtureFrom(t testing.TB, open func() (*Renderer, func(), error), width, height int) *fixture {
	runtime.LockOSThread()
	renderer, release, err := open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	target, err := NewTarget(width, height)
	if err != nil {
		t.Fatal(err)
	}
	return &fixture{Renderer: renderer, t: t, target: target, scene: Scene{Camera: fromOrigin, Width: width, Height: height, Scale: 1}}
}

// bothWays runs a test as it goes with a GPU, and by the rasteriser.
func (e *fixture) bothWays(test func(way string)) {
	for way, software := range map[string]bool{"by shaders": false, "by the rasteriser": true} {
		e.visible.software = software
		test(way)
	}
}

func (e *fixture) picture(shape frame.Shape, bodies ...frame.Body) *image.RGBA {
	return e.frame(&frame.Frame{Bodies: bodies, Look: frame.Look{Shape: shape}})
}

func (e *fixture) frame(f *frame.Frame) *image.RGBA {
	e.scene.Frame = f
	e.cost = e.Draw(e.scene)
	picture, err := e.target.Read()
	if err != nil {
		e.t.Fatal(err)
	}
	return picture.(*image.RGBA)
}

func painted(body frame.Body, paint world.Color) frame.Body {
	body.Color = paint
	return body
}

// patch returns how many pixels are mostly of one channel, and their mean place.
func patch(picture *image.RGBA, channel int) (area, x, y float64) {
	for i := 0; i < len(picture.Pix); i += 4 {
		rgb := picture.Pix[i : i+3]
		if int(rgb[channel]) > 16+3*int(max(rgb[(channel+1)%3], rgb[(channel+2)%3]))/2 {
			area, x, y = area+1, x+float64(i%picture.Stride/4)+0.5, y+float64(i/picture.Stride)+0.5
		}
	}
	return area, x / area, y / area
}

// difference returns how many pixels differ clearly.
func difference(a, b *image.RGBA) (pixels int) {
	for i := 1; i < len(a.Pix); i += 4 {
		if math.Abs(float64(a.Pix[i])-float64(b.Pix[i])) > 12 {
			pixels++
		}
	}
	return pixels
}

func TestDrawCallsDoNotGrowWithTheBodies(t *testing.T) {
	e := newFixture(t, width, height)
	e.bothWays(func(way string) {
		for _, shape := range shapes {
			most := 2 + 1 + len(detailOf(shape).levels) + 2 // sky, dots, levels and marks
			for _, count := range []int{100, 30000} {
				f := &frame.Frame{
					Bodies:  append(cloud(count, 0.1), ball(-2, 0, -3, 1), ball(1, 0, -2.5, 1), ball(0, -2, -1, 1.3)),
					Look:    frame.Look{Shape: shape, Trails: 1, Velocities: true, Grid: true},
					Flashes: slices.Repeat([]frame.Flash{{Pos: [3]float32{2: -1}, Radius: 0.01}}, 50),
				}
				for i := range f.Bodies {
					f.Bodies[i].Vel[0] = 1
				}
				e.frame(f)
				if e.cost.Calls > most || e.cost.Bodies < count/3 {
					t.Errorf("%s, shape %d, %d bodies: %d calls drew %d, want at most %d calls", way, shape, count, e.cost.Calls, e.cost.Bodies, most)
				}
			}
		}
	})
}

func TestBodiesHaveTheirPlaceAndSizeAtEveryLevel(t *testing.T) {
	const smallestDot = 0.7 // no body is drawn smaller
	e := newFixture(t, 1280, 720)
	e.scene.Camera.Fov = 2 * math.Atan(0.1) * 180 / math.Pi // 3,600 pixels to a unit at distance 1
	e.bothWays(func(way string) {
		for _, shape := range shapes {
			for _, radius := range []float64{0.01, 1, 3, 12, 40, 90, 200} {
				area, x, y := patch(e.picture(shape, painted(ball(300, 100, -3600, float32(radius)), green)), 1)
				slack := 1.0
				if shape == frame.Rocks {
					slack += 0.12 * radius
				}
				if !(math.Hypot(x-940, y-260) <= slack && math.Abs(math.Sqrt(area/math.Pi)-max(radius, smallestDot)) <= slack+0.005*radius) {
					t.Errorf("%s, shape %d, radius %v: %v pixels round %.1f, %.1f", way, shape, radius, area, x, y)
				}
			}
		}
	})
}

func TestSpriteSlidesOffTheEdge(t *testing.T) {
	e := newFixture(t, width, height)
	if area, _, _ := patch(e.picture(frame.Spheres, painted(ball(0, 10.4, -10, 1), green)), 1); area < 100 {
		t.Errorf("a ball whose centre is just off the picture shows %v pixels", area)
	}
}

func TestNearerBodyCoversAtEverySizeAndScale(t *testing.T) {
	e := newFixture(t, width, height)
	e.bothWays(func(way string) {
		for _, shape := range shapes {
			for _, unit := range []float32{1e-25, 1, 1e25} {
				for _, nearPixels := range []float32{1, 8, 40} {
					for _, farPixels := range []float32{15, 60} {
						near := painted(ball(0, 0, -unit, nearPixels/100*unit), green)
						far := painted(ball(0, 0, -1e4*unit, farPixels*100*unit), red)
						stray := ball(0, 0, 1e12*unit, unit)
						picture := e.picture(shape, near, far, stray)
						if c := picture.RGBAAt(width/2, height/2); c.G <= c.R/2 || nearPixels > 1 && c.R > 50 {
							t.Errorf("%s, shape %d, unit %g, %v pixels before %v: the middle is %v", way, shape, unit, nearPixels, farPixels, c)
						}
					}
				}
			}
		}
	})
}

func TestSmallBallRestsOnAGiantOne(t *testing.T) {
	e := newFixture(t, width, height)
	small, giant := painted(ball(0, -1, -8, 1), green), painted(ball(0, -1002, -8, 1000), red)
	alone, _, _ := patch(e.picture(frame.Spheres, small), 1)
	both := e.picture(frame.Spheres, small, giant)
	resting, _, _ := patch(both, 1)
	if ground, _, _ := patch(both, 0); resting < 0.85*alone || ground < 0.4*width*height {
		t.Errorf("%v of the ball's %v pixels show, on %v of ground", resting, alone, ground)
	}
}

func TestRocksTumbleAndDiffer(t *testing.T) {
	e := newFixture(t, width, height)
	for _, distance := range []float32{8, 2.5} {
		rock := painted(ball(0, 0, -distance, 1), green)
		turned, other := rock, rock
		turned.Turn = [4]float32{0, 0.6, 0, 0.8}
		other.ID = 2
		plain := e.picture(frame.Rocks, rock)
		area, _, _ := patch(plain, 1)
		for name, body := range map[string]frame.Body{"a turn": turned, "another id": other} {
			if changed := difference(plain, e.picture(frame.Rocks, body)); float64(changed) < area/4 {
				t.Errorf("at %v, %s changed %d of %v pixels", distance, name, changed, area)
			}
		}
	}
}

func TestSpriteAndMeshShowTheSameRock(t *testing.T) {
	e := newFixture(t, width, height)
	rock := func(radius float32, turn [4]float32) *image.RGBA {
		body := painted(ball(3, 1, -10, radius), green)
		body.Turn = turn
		return e.picture(frame.Rocks, body)
	}
	turn := [4]float32{0.5, 0.1, -0.5, 0.7}
	sprite := rock(2.09, turn)
	if len(e.visible.levels[0]) != 1 {
		t.Fatal("the smaller rock is no sprite")
	}
	mesh := rock(2.11, turn)
	if len(e.visible.levels[1]) != 1 {
		t.Fatal("the larger rock is no mesh")
	}
	// A mesh has finer grain, so compare them as if out of focus.
	blurred := func(picture *image.RGBA) *image.RGBA {
		small := image.NewRGBA(image.Rect(0, 0, width/4, height/4))
		draw.BiLinear.Scale(small, small.Rect, picture, picture.Rect, draw.Src, nil)
		return small
	}
	same, other := difference(blurred(sprite), blurred(mesh)), difference(blurred(sprite), blurred(rock(2.11, [4]float32{3: 1})))
	if same > other*3/4 {
		t.Errorf("%d pixels change with the level, and %d with a turn too", same, other)
	}
}

func TestCrowdLooksLikeItsBodies(t *testing.T) {
	e := newFixture(t, width, height)
	bodies := slices.Repeat([]frame.Body{ball(-100, -50, -100, 1)}, smallestCrowd)
	bodies = append(bodies, painted(ball(20, 10, -100, 3), green), painted(ball(20, 10, -101, 2), red), ball(163, 0, -100, 3))
	// A larger body lies behind those, and another hides one.
	bodies = append(bodies, ball(40, 20, -200, 30), ball(-25, 0, -50, 8), painted(ball(-50, 0, -100, 3), red))
	var areas [2]float64
	for i, software := range []bool{false, true} {
		e.visible.software = software
		picture := e.picture(frame.Spheres, bodies...)
		area, x, y := patch(picture, 1)
		if behind, _, _ := patch(picture, 0); e.visible.crowded != software || behind > 0 || !(math.Hypot(x-180, y-90) < 0.6) {
			t.Errorf("crowded = %v: the ball is at %.1f, %.1f, and %v pixels show through it", e.visible.crowded, x, y, behind)
		}
		areas[i] = area
	}
	if math.Abs(areas[0]/areas[1]-1) > 0.25 {
		t.Errorf("the ball has %v pixels as a sprite and %v in a crowd", areas[0], areas[1])
	}
}

func TestBoxShowsIfItHasWallsOrIsAskedFor(t *testing.T) {
	e := newFixture(t, width, height)
	for _, eye := range []float64{0, 30} {
		e.scene.Camera = camera.Camera{Position: world.Vec3{Z: eye}, Target: world.Vec3{X: 0.3, Z: eye - 1}, Fov: 100}
		sky := e.frame(new(frame.Frame))
		for boundary, walls := range map[world.Boundary]bool{world.Reflect: true, world.Wrap: true, world.Open: false} {
			for box, shows := range map[frame.Box]bool{frame.BoxIfWalled: walls, frame.BoxShown: true, frame.BoxHidden: false} {
				boxed := e.frame(&frame.Frame{Space: world.Space{Size: world.Vec3{X: 20, Y: 20, Z: 20}, Boundary: boundary}, Look: frame.Look{Box: box}})
				if lines := difference(sky, boxed); lines > 200 != shows || lines > 3000 {
					t.Errorf("%s, box %d, seen from %v: %d pixels of lines", boundary, box, eye, lines)
				}
			}
		}
	}
}

func TestOverlayLiesOverThePictureTheRightWayUp(t *testing.T) {
	e := newFixture(t, width, height)
	overlay := e.Overlay
	layer := canvas.New()
	layer.Begin(width, height, 2)
	layer.Fill(canvas.Rect{X: 10, Y: 5, W: 20, H: 10}, color.NRGBA{G: 255, A: 255})
	painted, patches := layer.Image()
	overlay.Load(painted, patches, painted.Rect)
	e.frame(new(frame.Frame))
	overlay.Draw()
	if area, x, y := patch(ReadPixels(width, height), 1); area != 800 || x != 40 || y != 20 {
		t.Errorf("%v pixels round %v, %v", area, x, y)
	}
}

func TestPictureWithoutPixelsDrawsNothing(t *testing.T) {
	e := newFixture(t, width, height)
	e.frame(new(frame.Frame))
	e.scene.Height = 0
	if cost := e.Draw(e.scene); cost.Calls != 0 {
		t.Errorf("a picture without pixels took %d calls", cost.Calls)
	}
}

func TestRasteriserShowsWhatTheShadersDo(t *testing.T) {
	e := newFixture(t, width, height)
	sky := e.frame(new(frame.Frame))
	for _, shape := range shapes {
		f := &frame.Frame{Bodies: append(cloud(60, 1.3), ball(-2, 0, -3, 1)), Look: frame.Look{Shape: shape, Velocities: true}}
		for i := range f.Bodies {
			f.Bodies[i].Turn, f.Bodies[i].Vel = [4]float32{0.5, 0.1, -0.5, 0.7}, [3]float32{1, float32(i%7 - 3), 0}
		}
		f.Flashes = []frame.Flash{{Pos: [3]float32{1, 1, -2}, Radius: 0.1, Strength: 1}}
		var pictures []*image.RGBA
		e.bothWays(func(string) { pictures = append(pictures, e.frame(f)) })
		if differ, drawn := difference(pictures[0], pictures[1]), difference(sky, pictures[0]); differ > drawn/12 {
			t.Errorf("shape %d: %d of %d pixels differ", shape, differ, drawn)
		}
	}
}

func TestSkyFollowsTheCamera(t *testing.T) {
	e := newFixture(t, width, height)
	e.bothWays(func(way string) {
		e.scene.Camera = fromOrigin
		first := e.picture(frame.Spheres)
		e.picture(frame.Spheres, ball(0, 0, -3, 1), ball(5, 0, -9, 1))
		again := e.picture(frame.Spheres)
		e.scene.Camera = fromOrigin.Turn(1, 0)
		if left, moved := difference(first, again), difference(first, e.picture(frame.Spheres)); left > 0 || moved < 500 {
			t.Errorf("%s: bodies left %d pixels behind, and a turn changed %d", way, left, moved)
		}
	})
}

func TestNoRockIsCarvedAfterTheFirstPicture(t *testing.T) {
	e := newFixture(t, width, height)
	e.picture(frame.Rocks, ball(0, 0, -100, 1))
	carved := len(e.bodies.rocks.textures)
	e.picture(frame.Rocks, ball(0, 0, -10, 1), ball(2, 0, -3, 1), ball(0, -1.2, -0.5, 1))
	if later := len(e.bodies.rocks.textures) - carved; later > 0 || len(e.visible.levels[3]) == 0 {
		t.Errorf("%d maps were carved for %d of the nearest rocks", later, len(e.visible.levels[3]))
	}
}

func TestSceneFillsOnlyItsPlace(t *testing.T) {
	e := newFixture(t, width, height)
	e.bothWays(func(way string) {
		e.scene = Scene{Camera: fromOrigin, Width: width, Height: height}
		e.picture(frame.Spheres, painted(ball(0, 0, -1.01, 1), red))
		e.scene.Left, e.scene.Bottom, e.scene.Width, e.scene.Height = 40, 30, 100, 50
		picture := e.picture(frame.Spheres, painted(ball(0, 4, -10, 1), green))
		_, x, y := patch(picture, 1)
		if around, _, _ := patch(picture, 0); around != width*height-100*50 || !(math.Hypot(x-90, y-135) < 1) {
			t.Errorf("%s: the ball is at %.1f, %.1f, and %v pixels were left alone", way, x, y, around)
		}
	})
}
