package sim_test

import (
	"slices"
	"testing"

	"rubble/engine/sim"
)

// The rows of this lattice touch, so each hit runs along a row at one moment, in many rows at once.
func TestTiesAndStatsAreTheSameForAnySearchAndTeam(t *testing.T) {
	run := func(search sim.Search, workers int) (hits []sim.Hit, stats sim.Stats) {
		s := newScene(t, func(s *sim.Settings) {
			s.Collisions.Search, s.Threads.Mode, s.Threads.Workers = search, sim.Lockstep, workers
		})
		for k := range 6400 {
			n := k * 1237 % 6400
			body := sim.Body{Pos: v(float64(n%4+n/4%4*8), float64(n/16%20*4-40), float64(n/320*4-40)), Mass: 1 + float64(k%5)/7}
			if n%64 == 0 {
				body.Vel = v(1+float64(k)/1000, 0, 0)
			}
			s.add(body)
		}
		s.Record(true, true)
		for range 2 {
			s.run(1)
			hits, stats = append(hits, s.Hits()...), s.Stats()
		}
		return hits, stats
	}
	wantHits, want := run(sim.AllPairs, 1)
	for _, workers := range []int{1, 3} {
		hits, got := run(sim.Grid, workers)
		if len(hits) < 300 || !slices.Equal(hits, wantHits) {
			t.Errorf("%d workers find %d hits and all pairs %d, or their order differs", workers, len(hits), len(wantHits))
		}
		if got.Virial != want.Virial || got.KineticEnergy != want.KineticEnergy ||
			got.Momentum != want.Momentum || got.CenterOfMass != want.CenterOfMass {
			t.Errorf("%d workers give %+v, want %+v", workers, got, want)
		}
	}
}
