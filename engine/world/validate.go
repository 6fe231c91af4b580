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
	if !s.Gravity.InRange() {
		return vectorError("gravity", s.Gravity)
	}
	return cmp.Or(
		checkPositive("size.x", s.Size.X), checkPositive("size.y", s.Size.Y), checkPositive("size.z", s.Size.Z),
		checkWord("boundary", s.Boundary, Reflect, Wrap, Open),
		checkBetween("G", s.G, -Largest, Largest),
		checkPositive("dt", s.Dt),
	)
}

func (r Responses) validate(mode Mode) error {
	for _, pair := range r.Pairs() {
		if err := r.Between[pair].validate(mode); err != nil {
			return fmt.Errorf("between %q and %q: %w", pair[0], pair[1], err)
		}
	}
	return cmp.Or(r.Default.validate(mode), checkBetween("wall_restitution", r.WallRestitution, 0, 1))
}

// Pairs returns the keys of Between in a fixed order.
func (r Responses) Pairs() []MaterialPair {
	return slices.SortedFunc(maps.Keys(r.Between), func(a, b MaterialPair) int { return slices.Compare(a[:], b[:]) })
}

func (r Response) validate(mode Mode) error {
	switch {
	case r.Curve != nil && r.Curve.At == nil:
		return errors.New("the restitution curve has no function")
	case r.Curve != nil && !r.Curve.Concurrent && mode == Async:
		return ErrCurveInAsync
	}
	return cmp.Or(
		checkWord("kind", r.Kind, Bounce, Merge, Ignore),
		checkBetween("restitution", r.Restitution, 0, 1),
		checkBetween("friction", r.Friction, 0, Largest),
	)
}

func (c Collisions) validate() error {
	return cmp.Or(
		checkWord("search", c.Search, Grid, AllPairs),
		checkWord("rule", c.Rule, Swept, Classic),
		checkBetween("range", c.Range, 0, Largest),
	)
}

func (t Threads) validate() error {
	return cmp.Or(
		checkWord("mode", t.Mode, Lockstep, Async, Inline),
		checkBetween("workers", float64(t.Workers), 0, MostWorkers),
		checkWord("sync", t.Sync, NoSync, Mutex, PerBody, Snapshot),
		checkWord("fault", t.Fault, "", TornWrite, LockOrder, SignalFirst, CheckBeforeReset, SpinWait, StaticSplit, FalseSharing),
		t.Collisions.validate("collisions"),
		t.Movement.validate("movement"),
	)
}

func (w Worker) validate(name string) error {
	return cmp.Or(
		checkBetween(name+".skip", float64(w.Skip), 0, Largest),
		checkBetween(name+".priority", float64(w.Priority), LowestPriority, HighestPriority),
	)
}

func checkWord[Word ~string](name string, word Word, allowed ...Word) error {
	if slices.Contains(allowed, word) {
		return nil
	}
	return fmt.Errorf("%s is %q; it must be one of %q", name, word, allowed)
}
