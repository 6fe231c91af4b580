// Package fuzzseed gives a fuzz target a short run that is the same in every go test.
package fuzzseed

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Add adds the samples to the target's corpus, and count damaged copies of them.
func Add(f *testing.F, count int, samples ...[]byte) {
	for _, sample := range samples {
		f.Add(sample)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		f.Add(damaged(random, samples[i%len(samples)]))
	}
}

// damaged returns a copy in which a few bytes have given way to none, to a random one, or to others from the sample.
func damaged(random *rand.Rand, sample []byte) []byte {
	piece := func() (from, to int) {
		from = random.IntN(len(sample) + 1)
		return from, min(from+random.IntN(5), len(sample))
	}
	var patch []byte
	switch random.IntN(3) {
	case 0:
		patch = []byte{byte(random.Uint32())}
	case 1:
		from, to := piece()
		patch = sample[from:to]
	}
	from, to := piece()
	return slices.Concat(sample[:from], patch, sample[to:])
}
