package solver

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestKernelsGiveTheBitsOfTheirPlainTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	vector := func() vec3 { return vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()} }
	const places = 40
	bodies, batches, rollers := make([]quad, 2*places), make([]batch, 200), make([]roller, 200)
	for i := range bodies {
		bodies[i].set(vector())
	}
	for i := range batches {
		b, order := &batches[i], random.Perm(places-1)
		for lane := range 1 + random.IntN(lanes) {
			b.a[lane], b.b[lane] = int32(1+order[2*lane]), int32(1+order[2*lane+1])
			c := Constraint{MostClosing: random.NormFloat64(), Friction: float64(random.IntN(3)) / 2, MostFriction: random.Float64()}
			c.Normal, c.ArmA, c.ArmB = vector().Normalize(), random.Float64(), random.Float64()
			first, second := side{random.Float64(), random.Float64()}, side{float64(random.IntN(2)), random.Float64()}
			c.Rolling = random.Float64()
			b.set(lane, &c, first, second)
			rollers[i].set(lane, &c, first, second)
		}
	}
	guesses := make([]quad, 2*loadQuads*len(batches))
	for i := range guesses {
		for lane := range lanes {
			if batches[i/loadQuads%len(batches)].a[lane] != 0 {
				guesses[i][lane] = random.Float64()
			}
		}
	}
	type priming = func([]batch, []quad, []quad, []quad)
	type rollerSweep = func([]roller, []batch, []quad, []quad, []quad, *[2]quad)
	type contactSweep = func([]batch, []quad, []quad, []quad, float64, *[2]quad)
	run := func(prime priming, sweep contactSweep, roll rollerSweep, advance func(now, last []quad, share float64)) []quad {
		now, last, loads := slices.Clone(bodies), slices.Clone(bodies), slices.Clone(guesses[:len(guesses)/2])
		batches := slices.Clone(batches)
		prime(batches, loads, guesses[len(loads):], now)
		torques, lastLoads := make([]quad, 3*len(batches)), slices.Clone(loads)
		var sums [2]quad
		for range 3 {
			sweep(batches, loads, lastLoads, now, 0.3, &sums)
			roll(rollers, batches, loads, torques, now, &sums)
			advance(now, last, 0.3)
		}
		return slices.Concat(now, last, loads, lastLoads, torques, sums[:])
	}
	plain := run(primeContactsPlain, sweepContactsPlain, sweepRollersPlain, extrapolatePlain)
	if slices.Equal(plain[:len(bodies)], bodies) {
		t.Fatal("the sweeps changed nothing")
	}
	if !slices.Equal(run(primeContacts, sweepContacts, sweepRollers, extrapolate), plain) {
		t.Error("the kernels differ from their twins")
	}
}
