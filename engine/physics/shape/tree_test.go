package shape

import (
	"math"
	"math/rand/v2"
	"testing"

	"rubble/engine/world"
)

// hills returns a slanted, rolling sheet far from the origin, whose triangles face both ways.
func hills(t *testing.T, random *rand.Rand) *Shape {
	t.Helper()
	roughness := random.Float64()
	at := func(i, j int) vec3 {
		x, z := float64(i)/2, float64(j)/2
		return vec3{X: 1000 + x, Y: 0.7*x + roughness*math.Sin(x)*math.Cos(z/2), Z: z}
	}
	var triangles []world.Triangle
	for i := range 20 {
		for j := range 20 {
			triangles = append(triangles, world.Triangle{at(i, j), at(i+1, j), at(i, j+1)}, world.Triangle{at(i+1, j+1), at(i+1, j), at(i, j+1)})
		}
	}
	s, err := Mesh(triangles)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheTreeOfAMeshMissesNoTriangle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 15))
	normal := func() vec3 { return vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()} }
	var found, possible float64
	for range 5 {
		s := hills(t, random)
		for range 100 {
			x := 10 * random.Float64()
			sweep := Sweep{From: vec3{X: 1000 + x, Y: 0.7 * x, Z: 10 * random.Float64()}.Add(normal()), Vel: normal(), Radius: 0.3, Until: random.Float64()}
			visited, nearest := map[int32]bool{}, math.Inf(1)
			s.Pieces().Along(&sweep, func(piece int32) { visited[piece] = true })
			for piece := range int32(800) {
				nearest = min(nearest, s.Near(sweep.From, piece).Distance)
				for _, share := range []float64{0, 0.5, 1} {
					if s.Near(sweep.From.AddScaled(sweep.Vel, share*sweep.Until), piece).Distance < sweep.Radius && !visited[piece] {
						t.Fatalf("%+v touches triangle %d, which was not visited", sweep, piece)
					}
				}
			}
			clearance := s.Clearance(sweep.From, sweep.Radius, 100)
			if clearance > nearest {
				t.Fatalf("the clearance at %v is %g, but a triangle lies at %g", sweep.From, clearance, nearest)
			}
			found, possible = found+clearance, possible+nearest
		}
	}
	if found < possible/2 {
		t.Errorf("the clearances are only %.2f of the true distances", found/possible)
	}
}
