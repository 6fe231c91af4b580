package force

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

func TestTreeIsWithinOnePercentOfDirectSums(t *testing.T) {
	for name, squeeze := range map[string]float64{"uniform": 0, "concentrated": 3} {
		random, s, tree := rand.New(rand.NewPCG(1, 3000)), &scene.Scene{Bodies: new(world.Bodies), Span: 1.0 / 60}, new(Tree)
		for range 3000 {
			pos := vec3{X: random.Float64() - 0.5, Y: random.Float64() - 0.5, Z: random.Float64() - 0.5}.Scale(99)
			vel := vec3{X: random.Float64() - 0.5, Y: random.Float64() - 0.5, Z: random.Float64() - 0.5}.Scale(4)
			pos = pos.Scale(math.Pow(pos.Length()/50, squeeze))
			s.Bodies.Add(&world.Body{Pos: pos, Vel: vel, Radius: 0.2 + 0.3*random.Float64(), Mass: 1})
		}
		s.Space.G, s.Space.SelfGravity = 1, true
		if err := tree.Attract(blocks.Alone{}, s); err != nil {
			t.Fatal(err)
		}
		byTree := slices.Clone(s.Acceleration)
		clear(s.Acceleration)
		pull(s, tree.points, tree.sources)
		var errors []float64
		for row, exact := range s.Acceleration {
			errors = append(errors, byTree[row].Sub(exact).Length()/exact.Length())
		}
		slices.Sort(errors)
		median := errors[len(errors)/2]
		t.Logf("%s: median error %.2f%%, 99th percentile %.2f%%", name, 100*median, 100*errors[len(errors)*99/100])
		if !(median > 1e-9 && median < 0.01) {
			t.Errorf("%s: the median error is %g", name, median)
		}
	}
}
