//go:build cgo && linux

package render

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

// greenAt returns the most by which green exceeds red round a place on the middle row.
func greenAt(picture *image.RGBA, x int) (most int) {
	for y := height/2 - 1; y <= height/2; y++ {
		c := picture.RGBAAt(x, y)
		most = max(most, int(c.G)-int(c.R))
	}
	return most
}

// passing returns a step of a green ball that goes two pixels to the right in each.
func passing(step uint64, x float32) *frame.Frame {
	body := painted(ball(x, 0, -100, 3), green)
	body.ID, body.Vel[0] = 1, 120
	return &frame.Frame{
		Bodies: []frame.Body{body}, Number: step, Time: float64(step) / 60,
		Look: frame.Look{Shape: frame.Spheres, Trails: 1, Box: frame.BoxHidden},
	}
}

func TestTrailFadesHoweverManyFramesAreDrawn(t *testing.T) {
	e := newFixture(t, width, height)
	e.bothWays(func(way string) {
		var pictures []*image.RGBA
		for _, stride := range []uint64{1, 4} {
			for step := uint64(0); step < 100; step += stride {
				e.Remember(passing(step, float32(2*step)-100))
			}
			pictures = append(pictures, e.frame(passing(100, 100)))
		}
		ahead, fresh, old, gone := greenAt(pictures[0], 270), greenAt(pictures[0], 250), greenAt(pictures[0], 170), greenAt(pictures[0], 130)
		if ahead > 30 || gone > 30 || old < 30 || fresh < 2*old {
			t.Errorf("%s: green is %d ahead, and %d, %d and %d behind", way, ahead, fresh, old, gone)
		}
		if differ := difference(pictures[0], pictures[1]); differ > 10 {
			t.Errorf("%s: skipping frames changed %d pixels", way, differ)
		}
	})
}

func TestTrailLeavesNoStreak(t *testing.T) {
	e := newFixture(t, width, height)
	for name, c := range map[string]struct {
		change func(*frame.Frame)
		kept   bool // the path before it
	}{
		"a jump": {func(*frame.Frame) {}, true},
		"a wrap at speed": {func(f *frame.Frame) {
			f.Space, f.Bodies[0].Vel[0] = world.Space{Boundary: world.Wrap, Size: world.Vec3{X: 200, Y: 200, Z: 400}}, 1e4
		}, true},
		"a restart":        {func(f *frame.Frame) { f.Number, f.Time = 0, 0 }, false},
		"another scenario": {func(f *frame.Frame) { f.Opened++ }, false},
		"another body":     {func(f *frame.Frame) { f.Bodies[0].ID++ }, false},
	} {
		for step := range uint64(20) {
			e.Remember(passing(step, float32(2*step)+60))
		}
		f := passing(20, -100)
		c.change(f)
		picture := e.frame(f)
		if streak, before := greenAt(picture, 160), greenAt(picture, 245); streak > 30 || before > 30 != c.kept {
			t.Errorf("after %s, green is %d in between and %d on the old path", name, streak, before)
		}
	}
}

func TestArrowsPointTheWayInProportion(t *testing.T) {
	e := newFixture(t, width, height)
	e.bothWays(func(way string) {
		f := &frame.Frame{Bodies: []frame.Body{ball(0, 40, -100, 5), ball(0, -40, -100, 5)}, Look: frame.Look{Shape: frame.Spheres}}
		f.Bodies[0].Vel[0], f.Bodies[1].Vel[0] = 8, -4
		plain := e.frame(f)
		f.Look.Velocities = true
		picture := e.frame(f)
		length := func(y, direction int) (pixels int) {
			for x := width/2 + 6*direction; int(picture.RGBAAt(x, y).G) > int(plain.RGBAAt(x, y).G)+40; x += direction {
				pixels++
			}
			return pixels
		}
		if fast, slow, back := length(60, 1), length(140, -1), length(60, -1); fast < 14 || back > 0 || math.Abs(float64(fast-2*slow)) > 3 {
			t.Errorf("%s: arrows of %d and %d pixels, and %d the wrong way", way, fast, slow, back)
		}
	})
}

func TestGridSuitsAnyUnit(t *testing.T) {
	e := newFixture(t, width, height)
	for _, unit := range []float64{1e-9, 1, 1e12} {
		// A flat box is ruled on its back wall, where a unit has 10 pixels.
		e.scene.Camera = camera.Camera{Position: world.Vec3{X: 0.05, Z: 9.5}.Scale(unit), Target: world.Vec3{X: 0.05 * unit}, Fov: 90}
		f := &frame.Frame{Space: world.Space{Boundary: world.Reflect, Size: world.Vec3{X: 15, Y: 15, Z: 1}.Scale(unit)}, Look: frame.Look{Box: frame.BoxHidden}}
		plain := e.frame(f)
		f.Look.Grid = true
		picture := e.frame(f)
		var got, want []int
		for x := range width {
			// Two rows, since a star may outshine the line in one.
			if picture.RGBAAt(x, 103).B > plain.RGBAAt(x, 103).B+12 || picture.RGBAAt(x, 106).B > plain.RGBAAt(x, 106).B+12 {
				got = append(got, x)
			}
			if x >= 89 && x <= 229 && x%10 == 9 {
				want = append(want, x)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("unit %g: lines at %v, want %v", unit, got, want)
		}
	}
}

func TestFlashFadesAndManyAreDimmer(t *testing.T) {
	e := newFixture(t, width, height)
	e.bothWays(func(way string) {
		redOf := func(age float32, others int, bodies ...frame.Body) uint8 {
			flashes := slices.Repeat([]frame.Flash{{Pos: [3]float32{-90, 0, -100}, Radius: 4, Strength: 1}}, others)
			flashes = append(flashes, frame.Flash{Pos: [3]float32{2: -100}, Radius: 4, Strength: 1, Age: age})
			return e.frame(&frame.Frame{Bodies: bodies, Flashes: flashes, Look: frame.Look{Shape: frame.Spheres}}).RGBAAt(width/2, height/2).R
		}
		pair := []frame.Body{painted(ball(-4, 0, -100, 4), green), painted(ball(4, 0, -100, 4), green)}
		fresh, old, amongMany, hidden := redOf(0, 0, pair...), redOf(0.8, 0, pair...), redOf(0, 300, pair...), redOf(0, 0, painted(ball(0, 0, -50, 9), green))
		if fresh < 220 || old > fresh/3 || amongMany > fresh/2 || amongMany < 50 || hidden > 50 {
			t.Errorf("%s: red is %d when fresh, %d when old, %d among many and %d behind a body", way, fresh, old, amongMany, hidden)
		}
	})
}

func TestSelectedBodyIsRingedEvenWhenHidden(t *testing.T) {
	e := newFixture(t, width, height)
	e.bothWays(func(way string) {
		f := &frame.Frame{Bodies: []frame.Body{painted(ball(0, 0, -20, 12), red)}, Look: frame.Look{Shape: frame.Spheres}}
		f.Selected = frame.Selection{ID: 1, Pos: world.Vec3{X: 10, Z: -100}, Radius: 20}
		picture := e.frame(f)
		if left, middle, right := greenAt(picture, 146), greenAt(picture, 170), greenAt(picture, 193); min(left, right) < 50 || middle > 0 {
			t.Errorf("%s: green is %d on the left, %d in the middle and %d on the right", way, left, middle, right)
		}
	})
}

func TestBodiesShowTheColoursOfTheLegend(t *testing.T) {
	e := newFixture(t, width, height)
	// Light changes the brightness of a colour, but little the shares of its channels.
	gap := func(picture *image.RGBA, x, radius int, r, g, b uint8) float64 {
		var sum world.Vec3
		for i := range 4 * radius * radius {
			if right, up := i%(2*radius)-radius, i/(2*radius)-radius; right*right+up*up < radius*radius/2+1 {
				c := picture.RGBAAt(x+right, height/2+up)
				sum = sum.Add(world.Vec3{X: float64(c.R), Y: float64(c.G), Z: float64(c.B)})
			}
		}
		return sum.Normalize().Sub(world.Vec3{X: float64(r), Y: float64(g), Z: float64(b)}.Normalize()).Length()
	}
	e.bothWays(func(way string) {
		for _, shape := range shapes {
			for _, radius := range []int{1, 8, 32} {
				for _, by := range []frame.ColorBy{frame.BySpeed, frame.ByMass, frame.ByWorker} {
					f := &frame.Frame{Look: frame.Look{Shape: shape, ColorBy: by}}
					for i := range 2 {
						body := painted(ball(float32(100*i-50), 0, -100, float32(radius)), green)
						body.Vel[1], body.Mass, body.Worker = float32(1+9*i), float32(1+9*i), uint8(i)
						f.Bodies = append(f.Bodies, body)
					}
					legend, picture := e.Legend(f), e.frame(f)
					for i := range 2 {
						var want canvas.Color
						if by == frame.ByWorker {
							want = legend.Swatches[i].Color
						} else {
							want = legend.Ramp[(len(legend.Ramp)-1)*(1+9*i)/10]
						}
						if gap := gap(picture, 110+100*i, radius, want.R, want.G, want.B); !(gap < 0.13) {
							t.Errorf("%s, shape %d, radius %d, by %s: body %d is %.2f from %v", way, shape, radius, legend.Title, i, gap, want)
						}
					}
				}
			}
		}
	})
}

func TestNoValueBreaksAPicture(t *testing.T) {
	e, random := newFixture(t, 97, 65), rand.New(rand.NewPCG(1, 2))
	values := []float32{0, 1e-40, 1e-20, 0.3, -1, 1, 3, -3, -8, -20, 1e20, -3e38, float32(math.Inf(1)), float32(math.NaN())}
	one := func() float32 { return values[random.IntN(len(values))] }
	three := func() [3]float32 { return [3]float32{one(), one(), one()} }
	for step := range uint64(400) {
		f := &frame.Frame{Number: step, Time: float64(one()), Space: world.Space{Size: vector(three()), Boundary: []world.Boundary{world.Open, world.Wrap}[step%2]}}
		f.Look = frame.Look{Shape: shapes[step/2%2], ColorBy: frame.ColorBy(step / 4 % 4), Grid: true, Velocities: true, Trails: 1}
		f.Selected = frame.Selection{ID: 1, Pos: vector(three()), Radius: float64(one())}
		for id := range world.ID(60) {
			f.Bodies = append(f.Bodies, frame.Body{ID: id, Pos: three(), Vel: three(), Radius: abs(one()), Mass: one(), Turn: [4]float32{one(), 3: 1}})
			f.Flashes = append(f.Flashes, frame.Flash{Pos: three(), Radius: abs(one()), Strength: 1})
		}
		e.scene.Camera = camera.Camera{Position: world.Vec3{Y: float64(step % 3)}, Target: world.Vec3{Z: -1}, Fov: []float64{0.01, 60, 90, 179.9, 30}[step%5]}
		e.Legend(f)
		e.frame(f) // fails on an error of GL's
	}
}
