package sim

import (
	"errors"
	"sync/atomic"

	"rubble/engine/physics"
)

// ErrStopped is what Step returns when the flag of StopWhen has stopped it.
var ErrStopped = errors.New("the step was stopped, and has been undone")

// StopWhen gives every Step a flag to watch, or none if it is nil. Any goroutine may set the flag. The Step then gives
// up within moments, leaves the world as it found it, and returns ErrStopped; one that has reached its last move
// finishes instead. Clear the flag only between steps.
func (s *Sim) StopWhen(flag *atomic.Bool) {
	s.stop = nil
	if flag != nil {
		s.stop = flag.Load
	}
}

func stopped(plan *physics.Plan) bool { return plan.Stop != nil && plan.Stop() }

// orStopped returns ErrStopped in place of the result of a phase that may have been left unfinished.
func orStopped(plan *physics.Plan, err error) error {
	if stopped(plan) {
		return ErrStopped
	}
	return err
}
