package force

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

func attracting(size vec3, boundary world.Boundary) *scene.Scene {
	space := world.Space{Size: size, Boundary: boundary, G: 1, SelfGravity: true}
	return &scene.Scene{Bodies: new(world.Bodies), Span: 1.0 / 60, Space: space, Box: geom.NewBox(space)}
}

// cloud fills a box of 99, the more towards its middle the greater the squeeze.
func cloud(count int, boundary world.Boundary, squeeze float64) *scene.Scene {
	random, s := rand.New(rand.NewPCG(1, 3000)), attracting(vec3{X: 99, Y: 99, Z: 99}, boundary)
	for range count {
		pos := vec3{X: random.Float64() - 0.5, Y: random.Float64() - 0.5, Z: random.Float64() - 0.5}.Scale(99)
		vel := vec3{X: random.Float64() - 0.5, Y: random.Float64() - 0.5, Z: random.Float64() - 0.5}.Scale(4)
		pos = pos.Scale(math.Pow(pos.Length()/50, squeeze))
		s.Bodies.Add(&world.Body{Pos: pos, Vel: vel, Radius: 0.2 + 0.3*random.Float64(), Mass: 1})
	}
	return s
}

func attract(t testing.TB, tree *Tree, s *scene.Scene) {
	t.Helper()
	s.Acceleration = s.Acceleration[:0]
	if err := tree.Attract(blocks.Alone{}, s); err != nil {
		t.Fatal(err)
	}
}

// treeErrors compares the last Attract with direct sums for some 500 bodies, and returns the relative errors in order.
func treeErrors(tree *Tree, s *scene.Scene) (errors []float64) {
	byTree := slices.Clone(s.Acceleration)
	clear(s.Acceleration)
	for i := 0; i < len(tree.points); i += len(tree.points) / 500 {
		pull(s, tree.points[i:i+1], tree.sources)
		exact := s.Acceleration[tree.points[i].row]
		errors = append(errors, byTree[tree.points[i].row].Sub(exact).Length()/exact.Length())
	}
	slices.Sort(errors)
	return errors
}

func TestTreeIsWithinOnePercentOfDirectSums_NoRace(t *testing.T) {
	for _, boundary := range []world.Boundary{world.Open, world.Wrap} {
		for name, squeeze := range map[string]float64{"uniform": 0, "concentrated": 3} {
			s, tree := cloud(3000, boundary, squeeze), new(Tree)
			attract(t, tree, s)
			errors := treeErrors(tree, s)
			median, worst := errors[len(errors)/2], errors[len(errors)*99/100]
			t.Logf("%s, %s: median error %.2f%%, 99th percentile %.2f%%", boundary, name, 100*median, 100*worst)
			if !(median > 1e-9 && median < 0.01 && worst < 0.05) {
				t.Errorf("%s, %s: the median error is %g, and the 99th percentile %g", boundary, name, median, worst)
			}
		}
	}
}

// Sheets, mixed masses and bodies that only feel the pull all meet the seams in other ways than an even cloud does.
func TestTreeIsRightInAWrappingBoxOfAnyShape_NoRace(t *testing.T) {
	for name, size := range map[string]vec3{"cube": {X: 50, Y: 50, Z: 50}, "slab": {X: 99, Y: 2, Z: 99}, "rod": {X: 8, Y: 9, Z: 400}} {
		for _, flat := range []float64{1, 0} {
			random, s, tree := rand.New(rand.NewPCG(2, 3)), attracting(size, world.Wrap), new(Tree)
			s.Space.SelfGravity = false
			for i := range 2500 {
				pos := vec3{X: (random.Float64() - 0.5) * size.X, Y: (random.Float64() - 0.5) * size.Y * flat, Z: (random.Float64() - 0.5) * size.Z}
				s.Bodies.Add(&world.Body{Pos: pos, Radius: 0.05, Mass: math.Pow(1000, random.Float64()), Attracts: i%3 > 0})
			}
			attract(t, tree, s)
			errors := treeErrors(tree, s)
			if median, worst := errors[len(errors)/2], errors[len(errors)*99/100]; !(median < 0.005 && worst < 0.05) {
				t.Errorf("%s, height times %g: the median error is %g, and the 99th percentile %g", name, flat, median, worst)
			}
		}
	}
}

// With an even side, every body has others just half a box away.
func TestALatticeThatFillsAWrappingBoxFeelsNoPull(t *testing.T) {
	const spacing = 0.7
	for side, most := range map[int]float64{2: 1e-12, 6: 1e-12, 12: 0.05, 13: 0.05} {
		s := attracting(vec3{X: 1, Y: 1, Z: 1}.Scale(spacing*float64(side)), world.Wrap)
		for i := range side * side * side {
			cell := vec3{X: float64(i % side), Y: float64(i / side % side), Z: float64(i / side / side)}
			s.Bodies.Add(&world.Body{Pos: cell.Scale(spacing).Sub(s.Box.Half), Radius: 0.1, Mass: spacing * spacing})
		}
		attract(t, new(Tree), s)
		mean := 0.0
		for _, a := range s.Acceleration {
			mean += a.Length() / float64(len(s.Acceleration))
		}
		if !(mean < most) {
			t.Errorf("side %d: the mean pull is %g of a neighbour's", side, mean)
		}
	}
}

func BenchmarkTree(b *testing.B) {
	for _, count := range []int{3000, 30_000} {
		for _, boundary := range []world.Boundary{world.Open, world.Wrap} {
			b.Run(fmt.Sprint(boundary, count), func(b *testing.B) {
				s, tree := cloud(count, boundary, 0), new(Tree)
				for b.Loop() {
					attract(b, tree, s)
				}
				errors := treeErrors(tree, s)
				b.ReportMetric(100*errors[len(errors)/2], "%error")
			})
		}
	}
}
