package scenario

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// Spread sums up a series of durations, in milliseconds.
type Spread struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P99  float64 `json:"p99"`
}

// Timing tells how long the steps took, and the whole frames with their hooks. Waiting for the pace is left out.
type Timing struct{ StepMs, FrameMs Spread }

// SpreadOf sums up samples. No samples give zeros.
func SpreadOf(samples []float64) Spread {
	if len(samples) == 0 {
		return Spread{}
	}
	sorted := slices.Sorted(slices.Values(samples))
	rank := func(share float64) float64 { return sorted[int(math.Ceil(share*float64(len(sorted))))-1] }
	var sum float64
	for _, sample := range sorted {
		sum += sample
	}
	return Spread{Mean: sum / float64(len(sorted)), P50: rank(0.5), P99: rank(0.99)}
}

const mostSamples = 1 << 14

// series keeps an exact mean and a bounded, evenly drawn sample of a run of any length.
type series struct {
	samples   []float64
	count     uint64
	sum, last float64
}

func (s *series) add(d time.Duration) {
	s.last = float64(d) / float64(time.Millisecond)
	s.sum += s.last
	s.count++
	if len(s.samples) < mostSamples {
		s.samples = append(s.samples, s.last)
	} else if slot := rand.Uint64N(s.count); slot < mostSamples {
		// Drawn by chance, because a stride would keep in time with a throttled worker.
		s.samples[slot] = s.last
	}
}

func (s *series) spread() Spread {
	spread := SpreadOf(s.samples)
	if s.count > 0 {
		spread.Mean = s.sum / float64(s.count)
	}
	return spread
}
