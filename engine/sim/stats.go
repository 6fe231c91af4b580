package sim

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"time"

	"rubble/engine/frame"
	"rubble/engine/physics"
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

type tally struct {
	collisions, wallHits, missedHits uint64
	virial                           float64
}

// Stats returns the figures as they are now.
func (s *Sim) Stats() Stats {
	if bodies := s.refresh(); s.totals == nil {
		s.totals = physics.Sum(bodies)
	}
	s.summed = true
	stats := Stats{
		Frame: s.Frame(), Time: s.Time(), Bodies: s.Len(),
		Collisions: s.tally.collisions, WallHits: s.tally.wallHits, Virial: s.tally.virial,
		KineticEnergy: s.totals.KineticEnergy, Momentum: s.totals.Momentum,
		StepMs: milliseconds(s.stepTime), Threads: ThreadStats{s.workerStats(&s.collisions), s.workerStats(&s.movement)}, Races: s.countRaces(),
	}
	if s.totals.Mass > 0 {
		stats.CenterOfMass = s.totals.Moment.Scale(1 / s.totals.Mass)
	}
	return stats
}

func (s *Sim) workerStats(r *role) WorkerStats {
	reading, status := r.Read(), r.status()
	stats := WorkerStats{
		Signals: status.Signals, Passes: status.Passes, LostSignals: status.LostSignals, PassMs: status.PassMs, Hold: status.Hold,
		PairTests: reading.LastCount, WaitMs: milliseconds(reading.LastWait), CPU: -1,
	}
	if r.worker != nil {
		granted := r.worker.Granted()
		stats.Priority, stats.CPU = granted.Priority, granted.CPU
	}
	for _, times := range r.Times(nil, s.threadsOf(r)) {
		stats.Threads = append(stats.Threads, ThreadTimes{times.Name, milliseconds(times.Busy), milliseconds(times.CPU)})
		stats.CPUMs += milliseconds(times.CPU)
	}
	return stats
}

func (r *role) status() frame.WorkerStatus {
	now := r.Read()
	hold, _ := r.Where()
	return frame.WorkerStatus{
		Signals: now.Signals - r.before.Signals, Passes: now.Passes - r.before.Passes, LostSignals: now.Lost - r.before.Lost,
		PassMs: milliseconds(now.LastPass), Hold: hold,
	}
}

func (s *Sim) countRaces() Races {
	lockWaits, deadlocks, _ := s.lab.Troubles()
	before := s.racesBefore
	return Races{
		TornReads: s.races.TornReads.Load() - before.TornReads, LostUpdates: s.races.LostUpdates.Load() - before.LostUpdates,
		LockWaits: lockWaits - before.LockWaits, Deadlocks: deadlocks - before.Deadlocks, MissedHits: s.tally.missedHits,
	}
}

func milliseconds(span time.Duration) float64 { return float64(span) / float64(time.Millisecond) }

// Hash returns a digest of every body's exact position, velocity, spin, radius and mass, in order of creation.
func (s *Sim) Hash() string {
	digest := sha256.New()
	var record []byte
	for b := range s.All() {
		record = record[:0]
		for _, value := range [...]float64{
			b.Pos.X, b.Pos.Y, b.Pos.Z, b.Vel.X, b.Vel.Y, b.Vel.Z, b.Spin.X, b.Spin.Y, b.Spin.Z, b.Radius, b.Mass,
		} {
			// Adding zero makes -0 the same as 0.
			record = binary.LittleEndian.AppendUint64(record, math.Float64bits(value+0))
		}
		digest.Write(record)
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
}
