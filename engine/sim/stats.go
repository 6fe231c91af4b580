package sim

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"time"
)

// Stats is the state of a run in figures. Counts are since the start.
type Stats struct {
	Frame                  uint64 // steps completed
	Time                   float64
	Bodies                 int
	Collisions, WallHits   uint64
	KineticEnergy          float64 // of motion and of spin
	Momentum, CenterOfMass Vec3
	Virial                 float64 // the sum over all hits between bodies of impulse times centre distance
	StepMs                 float64 // how long the last Step took
	Threads                ThreadStats
	Races                  Races
}

// ThreadStats holds the figures of the two workers.
type ThreadStats struct{ Collisions, Movement WorkerStats }

// WorkerStats is what one worker has done.
type WorkerStats struct {
	Signals, Passes uint64
	LostSignals     uint64        // those that came during a pass
	PairTests       uint64        // in the search of the last pass
	PassMs, WaitMs  float64       // of the last pass, and of the wait before it
	Priority, CPU   int           // as the OS granted them
	CPUMs           float64       // used by all its threads since New; 0 where the OS does not tell
	Threads         []ThreadTimes // its own, then its helpers'
	Hold            Hold
}

// ThreadTimes is how one thread, and those that it replaced, have spent their time since New.
type ThreadTimes struct {
	Name   string
	BusyMs float64 // real time at work
	CPUMs  float64 // as the OS counts it, polling included
}

// Stats returns the figures as they are now.
func (s *Sim) Stats() Stats {
	bodies, cache, tally := s.current(), s.run.cache, s.run.tally
	if cache.totals == nil {
		cache.totals = cache.sums.Of(bodies)
	}
	cache.totalsWanted = true
	stats := Stats{
		Frame: s.Frame(), Time: s.Time(), Bodies: s.Len(),
		Collisions: tally.collisions, WallHits: tally.wallHits, Virial: tally.virial,
		KineticEnergy: cache.totals.KineticEnergy, Momentum: cache.totals.Momentum,
		StepMs: milliseconds(s.workers.stepTime), Races: s.workers.races(tally.missedHits),
		Threads: ThreadStats{s.workers.collisions.stats(), s.workers.movement.stats()},
	}
	if cache.totals.Mass > 0 {
		stats.CenterOfMass = cache.totals.Moment.Scale(1 / cache.totals.Mass)
	}
	return stats
}

func milliseconds(span time.Duration) float64 { return float64(span) / float64(time.Millisecond) }

// Hash returns a digest of every body's exact position, velocity, spin, radius, mass and attributes, and of every
// link and wall, in order of creation.
func (s *Sim) Hash() string {
	digest := sha256.New()
	var record []byte
	add := func(values ...float64) {
		record = record[:0]
		for _, value := range values {
			// Adding zero makes -0 the same as 0.
			record = binary.LittleEndian.AppendUint64(record, math.Float64bits(value+0))
		}
		digest.Write(record)
	}
	for b := range s.All() {
		add(b.Pos.X, b.Pos.Y, b.Pos.Z, b.Vel.X, b.Vel.Y, b.Vel.Z, b.Spin.X, b.Spin.Y, b.Spin.Z, b.Radius, b.Mass)
		for i := range s.run.bodies.Attributes {
			value, _ := s.Attribute(b.ID, i)
			add(value)
		}
	}
	for l, span := range s.spans(0) {
		add(linkNumbers(l, span)...)
	}
	for w := range s.Walls() {
		for _, v := range [...]Vec3{w.Pos, w.Rotation, w.Vel, w.Spin, w.Impulse} {
			add(v.X, v.Y, v.Z)
		}
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
}
