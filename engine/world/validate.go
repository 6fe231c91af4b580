package world

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// ErrCurveInAsync refuses a restitution curve that only the stepping goroutine may call.
var ErrCurveInAsync = errors.New("in async mode the workers resolve hits by themselves, and they cannot call this restitution function")

// Validate returns the first thing wrong with the settings.
func (s *Settings) Validate() error {
	return cmp.Or(s.Space.validate(), s.Responses.validate(s.Threads.Mode), s.Collisions.validate(), s.Threads.validate())
}

func (s Space) validate() error {
	return cmp.Or(
		CheckVector("gravity", s.Gravity),
		checkPositive("size.x", s.Size.X), checkPositive("size.y", s.Size.Y), checkPositive("size.z", s.Size.Z),
		CheckWord("boundary", s.Boundary, Reflect, Wrap, Open),
		CheckBetween("G", s.G, -Largest, Largest),
		checkPositive("dt", s.Dt),
	)
}

func (r Responses) validate(mode Mode) error {
	for _, pair := range r.Pairs() {
		if err := r.Between[pair].ValidateBetween(pair, mode); err != nil {
			return err
		}
	}
	return cmp.Or(r.Default.validate(mode), CheckBetween("wall_restitution", r.WallRestitution, 0, 1))
}

// Pairs returns the keys of Between in a fixed order.
func (r Responses) Pairs() []MaterialPair {
	return slices.SortedFunc(maps.Keys(r.Between), func(a, b MaterialPair) int { return slices.Compare(a[:], b[:]) })
}

// ValidateBetween says what is wrong with the response of a pair, if anything.
func (r Response) ValidateBetween(pair MaterialPair, mode Mode) error {
	if err := r.validate(mode); err != nil {
		return fmt.Errorf("between %q and %q: %w", pair[0], pair[1], err)
	}
	return nil
}

func (r Response) validate(mode Mode) error {
	switch {
	case r.Curve != nil && r.Curve.At == nil:
		return errors.New("the restitution curve has no function")
	case r.Curve != nil && !r.Curve.Concurrent && mode == Async:
		return ErrCurveInAsync
	}
	return cmp.Or(
		CheckWord("kind", r.Kind, Bounce, Merge, Ignore),
		CheckBetween("restitution", r.Restitution, 0, 1),
		CheckBetween("friction", r.Friction, 0, Largest),
		CheckBetween("rolling", r.Rolling, 0, Largest),
	)
}

func (c Collisions) validate() error {
	return cmp.Or(
		CheckWord("search", c.Search, Grid, AllPairs),
		CheckWord("rule", c.Rule, Swept, Classic),
		CheckBetween("range", c.Range, 0, Largest),
	)
}

func (t Threads) validate() error {
	return cmp.Or(
		CheckWord("mode", t.Mode, Lockstep, Async, Inline),
		CheckBetween("workers", float64(t.Workers), 0, MostWorkers),
		CheckWord("sync", t.Sync, NoSync, Mutex, PerBody, Snapshot),
		CheckWord("fault", t.Fault, "", TornWrite, LockOrder, SignalFirst, CheckBeforeReset, SpinWait, StaticSplit, FalseSharing,
			SameLockOrder, PaddedCounters),
		t.Collisions.validate("collisions"),
		t.Movement.validate("movement"),
	)
}

func (w Worker) validate(name string) error {
	return cmp.Or(
		CheckBetween(name+".skip", float64(w.Skip), 0, Largest),
		CheckBetween(name+".priority", float64(w.Priority), LowestPriority, HighestPriority),
	)
}

func vectorError(name string, v Vec3) error {
	return fmt.Errorf("%s is (%g, %g, %g); each component must be a number from %g to %g", name, v.X, v.Y, v.Z, -Largest, Largest)
}

// CheckVector refuses a vector that is not InRange.
func CheckVector(name string, v Vec3) error {
	if v.InRange() {
		return nil
	}
	return vectorError(name, v)
}

func checkPositive(name string, value float64) error {
	return CheckBetween(name, value, Smallest, Largest)
}

// CheckBetween refuses a value that is NaN or lies outside lo to hi.
func CheckBetween(name string, value, lo, hi float64) error {
	if value >= lo && value <= hi {
		return nil
	}
	return fmt.Errorf("%s is %g; it must be a number from %g to %g", name, value, lo, hi)
}

// CheckWord refuses a word that is not among those allowed.
func CheckWord[Word ~string](name string, word Word, allowed ...Word) error {
	if slices.Contains(allowed, word) {
		return nil
	}
	return fmt.Errorf("%s is %q; it must be one of %q", name, word, allowed)
}
