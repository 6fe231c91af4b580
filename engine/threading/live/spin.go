package live

import (
	"slices"

	"rubble/engine/threading"
)

// A thread spins once it has asked the same few things so often, with the same answers and at most so many
// instructions between two.
const spinRounds, spinInstructions = 100, 200

// spin tells whether a thread waits by going round a loop.
type spin struct {
	asked   [4]question
	next    int
	repeats int
	reason  string // "" unless it spins
}

type question struct {
	object      *threading.Object
	key, answer threading.Value
}

// changesNothing reports whether a step leaves its object as it was.
func changesNothing(s *threading.Step) bool {
	switch s.Verb {
	case threading.Read, threading.Get, threading.Length, threading.Keys:
		return true
	case threading.TryLock, threading.CompareAndSwap:
		return s.Result == threading.Bool(false)
	case threading.Swap:
		return s.Result == s.Value
	}
	return false
}

// note reports whether the step begins a spin or ends one. The watch is its thread's, and may be nil.
func (s *spin) note(step *threading.Step, watch Watch) (changed bool) {
	q := question{step.Object, step.Key, step.Result}
	if !changesNothing(step) || !slices.Contains(s.asked[:], q) || watch != nil && watch.Instructions() > spinInstructions {
		changed = s.reason != ""
		s.asked[s.next], s.next, s.repeats, s.reason = q, (s.next+1)%len(s.asked), 0, ""
		return changed
	}
	s.repeats++
	if s.repeats == spinRounds {
		s.reason = "spins on " + q.String()
	}
	return s.repeats == spinRounds
}

func (q question) String() string {
	names := threading.Names{ByLane: true}
	if q.object.Kind == threading.Table && q.key != nil {
		return names.Field(q.object, q.key)
	}
	return names.Of(q.object)
}
