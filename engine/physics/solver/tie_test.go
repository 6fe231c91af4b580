package solver

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheKernelOfTiesGivesTheBitsOfItsPlainTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	const places = 40
	bodies, batches := make([]quad, 2*places), make([]tieBatch, 200)
	for i := range bodies {
		bodies[i] = quad{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
	}
	for i := range batches {
		b, order := &batches[i], random.Perm(places-1)
		for lane := range 1 + random.IntN(lanes) {
			b.a[lane], b.b[lane] = int32(1+order[2*lane]), int32(1+order[2*lane+1])
			b.set(lane, &Tie{
				Normal: bodies[random.IntN(places)].vector().Normalize(), Reach: float64(random.IntN(4)), Parting: random.NormFloat64(),
				Base: random.NormFloat64(), Compliance: []float64{0, 0.7, math.Inf(1)}[random.IntN(3)], Least: -float64(random.IntN(3)), Most: 2,
			}, random.Float64(), float64(random.IntN(2)))
		}
	}
	run := func(sweep func([]tieBatch, []quad, []quad, *[2]quad)) []quad {
		now, pulls := slices.Clone(bodies), make([]quad, len(batches))
		var sums [2]quad
		for range 3 {
			sweep(batches, pulls, now, &sums)
		}
		return slices.Concat(now, pulls, sums[:])
	}
	plain := run(sweepTiesPlain)
	if slices.Equal(plain[:len(bodies)], bodies) || !slices.Equal(run(sweepTies), plain) {
		t.Error("the sweeps changed nothing, or the kernel differs from its twin")
	}
}
