package render

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/world"
)

const width, height = 320, 200

// fromOrigin looks along -Z. A body of radius 1 at distance d has a radius of 100/d pixels.
var fromOrigin = camera.Camera{Target: world.Vec3{Z: -1}, Fov: 90}

func ball(x, y, z, radius float32) frame.Body {
	return frame.Body{Pos: [3]float32{x, y, z}, Radius: radius}
}

// cloud returns bodies of all sizes on screen, in front of fromOrigin.
func cloud(count int, radius float32) []frame.Body {
	random := rand.New(rand.NewPCG(1, 2))
	bodies := make([]frame.Body, count)
	for i := range bodies {
		depth := 30 * float32(math.Cbrt(random.Float64()))
		bodies[i] = ball(depth*(3*random.Float32()-1.5), depth*(2*random.Float32()-1), -depth, radius)
		bodies[i].ID = world.ID(i + 1)
	}
	return bodies
}

// tally returns how many bodies the test leaves as dots, and then at each level.
func tally(bodies ...frame.Body) (counts [1 + mostLevels]int) {
	var v visibility
	view := fromOrigin.View(float64(width) / height)
	f := &frame.Frame{Bodies: bodies}
	v.test(f, new(newLens(Scene{Frame: f, Width: width, Height: height}, &view)))
	counts[0] = len(v.dots)
	for i, level := range v.levels {
		counts[1+i] = len(level)
	}
	return counts
}

func TestVisibilityAndDetail(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for name, c := range map[string]struct {
		bodies []frame.Body
		want   [1 + mostLevels]int
	}{
		"a pixel":       {[]frame.Body{ball(0, 0, -100, 1)}, [5]int{0: 1}},
		"10 pixels":     {[]frame.Body{ball(0, 0, -10, 1)}, [5]int{1: 1}},
		"33 pixels":     {[]frame.Body{ball(0, 0, -3, 1)}, [5]int{2: 1}},
		"at the eye":    {[]frame.Body{ball(0, -1.2, 0, 1)}, [5]int{4: 1}},
		"over the edge": {[]frame.Body{ball(0, 21, -20, 1)}, [5]int{1: 1}},
		"outside":       {[]frame.Body{ball(0, 23, -20, 1), ball(-36, 0, -20, 1), ball(0, 0, 5, 1)}, [5]int{}},
		"round the eye": {[]frame.Body{ball(0, 0, -1, 2)}, [5]int{}},
		"not numbers":   {[]frame.Body{ball(nan, 0, -9, 1), ball(0, 0, -inf, 1), ball(0, 0, -9, inf)}, [5]int{}},
		"hidden":        {[]frame.Body{ball(0, 0, -20, 1), ball(0, 0, -3, 1)}, [5]int{2: 1}},
		"peeping out":   {[]frame.Body{ball(6, 0, -20, 1), ball(0, 0, -3, 1)}, [5]int{1: 1, 2: 1}},
	} {
		if got := tally(c.bodies...); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestDepthOrderSorts(t *testing.T) {
	var order depthOrder
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 5000 {
		order.add(float32(math.Pow(1.001, float64(random.IntN(100000)-50000))), i)
	}
	want := slices.Sorted(slices.Values(order.entries))
	if !slices.Equal(order.sorted(), want) {
		t.Error("the entries are out of order")
	}
}

func TestOcclusionBufferAgreesWithEachPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var c occlusionBuffer
	for range 50 {
		c.reset(150, 40)
		x, y, radius := 200*random.Float32()-25, 60*random.Float32()-10, 50*random.Float32()
		c.add(x, y, radius)
		for row := range 40 {
			for column := range 150 {
				px, py := float32(column)+0.5, float32(row)+0.5
				gap := math.Hypot(float64(px-x), float64(py-y)) - float64(radius)
				if got := c.covers(px, py, 0.4); math.Abs(gap) > 0.01 && got != (gap < 0) {
					t.Fatalf("a disc of %v at %v, %v: pixel %d, %d is covered: %v", radius, x, y, column, row, got)
				}
			}
		}
	}
}

func TestIcosphereIsClosedAndFacesOutward(t *testing.T) {
	for _, divisions := range []int{1, 3, 14} {
		vertices, indices := icosphere(divisions)
		volume := 0.0
		at := func(i uint16) world.Vec3 {
			return world.Vec3{X: float64(vertices[i][0]), Y: float64(vertices[i][1]), Z: float64(vertices[i][2])}
		}
		for corners := range slices.Chunk(indices, 3) {
			volume += at(corners[0]).Dot(at(corners[1]).Cross(at(corners[2]))) / 6
		}
		squared := divisions * divisions
		missing := 4*math.Pi/3 - volume
		if len(vertices) != 10*squared+2 || len(indices) != 60*squared || missing < 0 || missing > 2.5/float64(squared) {
			t.Errorf("%d divisions: %d vertices, %d indices, a volume of %v", divisions, len(vertices), len(indices), volume)
		}
	}
}
