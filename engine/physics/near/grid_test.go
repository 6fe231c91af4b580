package near

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rubble/engine/physics/geom"
	"rubble/engine/world"
)

func TestAGridFindsWhatALookAtEveryPointDoes(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		unit := math.Pow(10, float64(random.IntN(41)-20))
		space := world.Space{Size: vec3{X: 10, Y: 4 + 20*random.Float64(), Z: 7}.Scale(unit), Boundary: world.Wrap}
		if seed%2 == 0 {
			space.Boundary = world.Open
		}
		spread := unit * []float64{0.01, 3, 10}[seed%3]
		points := make([]vec3, random.IntN(600))
		for i := range points {
			p := vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64() * float64(seed%5)}.Scale(spread)
			lattice := vec3{X: math.Round(p.X / unit), Y: math.Round(p.Y / unit)}.Scale(unit)
			points[i] = []vec3{p, p, p, p, p, lattice, lattice, Absent, p.Scale(1 + 1e6*float64(seed%7/6))}[random.IntN(9)]
		}
		periods := PeriodsOf(new(geom.NewBox(space)))
		var grid Grid
		var search Search
		grid.Fill(periods, points, unit*[]float64{0, 1e-3, 1, 2.5, 100}[random.IntN(5)])
		for _, center := range points[:min(len(points), 20)] {
			if math.IsNaN(center.X) {
				continue
			}
			distance := unit * []float64{0, 0.02, 1, 3, 1e9}[random.IntN(5)]
			var wanted []int32
			for key, p := range points {
				if Square(periods.Offset(center, p)) <= distance*distance {
					wanted = append(wanted, int32(key))
				}
			}
			if got := grid.Around(nil, &search, center, distance); !slices.Equal(got, wanted) {
				t.Fatalf("seed %d: got %v, want %v", seed, got, wanted)
			}
			if count := withinPlain(&grid, &search); count != len(wanted) {
				t.Fatalf("seed %d: the plain twin finds %d, want %d", seed, count, len(wanted))
			}
		}
	}
}
