package sim_test

import (
	"maps"
	"runtime"
	"slices"
	"testing"
	"time"

	"rubble/engine/sim"
)

// tenfold reports what work costs at a count, and how many times that it costs at ten times the count.
func tenfold(b *testing.B, count int, prepare func(count int) (work func())) {
	var took [2]time.Duration
	var bytes [2]uint64
	for b.Loop() {
		for i, n := range []int{count, 10 * count} {
			work := prepare(n)
			var before, after runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&before)
			start := time.Now()
			work()
			took[i] += time.Since(start)
			runtime.ReadMemStats(&after)
			bytes[i] += after.TotalAlloc - before.TotalAlloc
		}
	}
	b.ReportMetric(took[0].Seconds()*1000/float64(b.N), "ms")
	b.ReportMetric(float64(took[1])/float64(took[0]), "x-time")
	b.ReportMetric(float64(bytes[1])/float64(bytes[0]), "x-memory")
}

func BenchmarkTenfoldMixedSizes(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(mixes)) {
		b.Run(name, func(b *testing.B) {
			tenfold(b, 4000, func(count int) func() {
				s := mix(b, name, count, nil)
				return func() { s.run(5) }
			})
		})
	}
}

func BenchmarkTenfoldCrowd(b *testing.B) {
	tenfold(b, 5000, func(count int) func() {
		s := newScene(b, nil)
		s.strew(count, 0.3, 1, sim.Body{})
		return func() {
			if s.Step() == nil {
				b.Fatal("the crowd was not refused")
			}
		}
	})
}

func BenchmarkTenfoldIgnoringRing(b *testing.B) {
	tenfold(b, 10_000, func(count int) func() {
		s := ring(b, count, ignoreAll)
		return func() { s.run(20) }
	})
}

func BenchmarkIgnoringRingBesideNoPass(b *testing.B) {
	unsearched := ring(b, 10_000, func(c *sim.Settings) { c.Threads.Collisions.Skip = 1e9; ignoreAll(c) })
	ignoringMs, unsearchedMs := byTurns(b, ring(b, 10_000, ignoreAll), unsearched, 20)
	b.ReportMetric(ignoringMs/unsearchedMs, "ignoring/unsearched")
}
