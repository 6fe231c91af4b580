package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomVec(random *rand.Rand, scale float64) vec3 {
	return vec3{X: random.Float64() - 0.5, Y: random.Float64() - 0.5, Z: random.Float64() - 0.5}.Scale(scale)
}

func TestCurvedImpactIsTheFirstTouch(t *testing.T) {
	random, hits := rand.New(rand.NewPCG(7, 7)), 0
	for range 3000 {
		d, v, g := randomVec(random, 1).Normalize().Scale(1+random.Float64()), randomVec(random, 8), randomVec(random, 30)
		want := Never
		for time := 0.0; time <= 1; time += 1.0 / 1024 {
			if at, _ := Fly(d, v, g, time); at.Length() < 1 {
				want = time
				break
			}
		}
		got, _ := CurvedImpact(d, v, g, 1, 1)
		if at, _ := Fly(d, v, g, got); got > want || got != Never && math.Abs(at.Length()-1) > 1e-12 {
			t.Fatalf("d %v, v %v, g %v: a hit at %g, sampling finds %g", d, v, g, got, want)
		}
		if got != Never {
			hits++
		}
	}
	if hits < 100 {
		t.Errorf("only %d of the paths hit", hits)
	}
}
