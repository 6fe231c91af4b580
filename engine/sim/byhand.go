package sim

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"rubble/engine/frame"
)

// WorkerName is one of the two workers.
type WorkerName string

// The workers.
const (
	CollisionWorker WorkerName = "collisions"
	MovementWorker  WorkerName = "movement"
)

// ErrNotAsync refuses to hold a worker that the main loop would wait for.
var ErrNotAsync = errors.New(`workers can be stepped by hand only in async mode: in any other, the main loop waits for each pass`)

// Points returns the points at which a worker can be held, in the order of a pass.
func Points() []Point {
	return []Point{
		frame.PointWait, frame.PointLock, frame.PointRead, frame.PointWriteBack, frame.PointHalfWritten, frame.PointReset, frame.PointCheckStop,
	}
}

func (s *Sim) asyncRole(name WorkerName) (*role, error) {
	for r := range s.roles {
		if r.Name() != string(name) {
			continue
		}
		if s.live == nil {
			return nil, ErrNotAsync
		}
		return r, nil
	}
	return nil, fmt.Errorf("there is no worker %q; there are %q and %q", name, CollisionWorker, MovementWorker)
}

// Hold stops a worker at its next point, and returns once it stands there. A held worker works without helpers.
// Leaving async mode, Reset and Close release it.
func (s *Sim) Hold(name WorkerName) (Hold, error) {
	r, err := s.asyncRole(name)
	if err != nil {
		return Hold{}, err
	}
	r.SetHeld(true)
	return s.settle(r), nil
}

// Release lets a held worker run freely again. It does nothing to one that is not held.
func (s *Sim) Release(name WorkerName) {
	if r, err := s.asyncRole(name); err == nil {
		r.SetHeld(false)
		s.settle(r)
	}
}

// Advance holds a worker, lets it go on to its next point, and returns once it stands there or waits for a lock that
// the other held worker has. If until is not empty, it goes on to that point, or else to the end of its loop.
// A worker that has no signal is sent one.
func (s *Sim) Advance(name WorkerName, until Point) (Hold, error) {
	if until != "" && !slices.Contains(Points(), until) {
		return Hold{}, fmt.Errorf("there is no point %q; there are %q", until, Points())
	}
	place, err := s.Hold(name)
	if err != nil || place.Blocked != (Wait{}) {
		return place, err
	}
	r, _ := s.asyncRole(name)
	if !r.Advance(until) {
		r.worker.Signal()
		s.settle(r)
		r.Advance(until)
	}
	return s.settle(r), nil
}

// Replace stops a worker and starts another like it, as a change of its settings would.
func (s *Sim) Replace(name WorkerName) error {
	r, err := s.asyncRole(name)
	if err != nil {
		return err
	}
	r.worker.Stop()
	s.startWorkers()
	s.settle(r)
	return nil
}

// settle waits until no held worker can move by itself, and returns where one of them is.
func (s *Sim) settle(asked *role) (place Hold) {
	// One worker's last move can free the other, so it takes two quiet looks in a row.
	for quiet := 0; quiet < 2; {
		s.recover()
		quiet++
		for r := range s.roles {
			at, settled := r.Where()
			if r == asked {
				place = at
			}
			if !settled {
				quiet = 0
			}
		}
		if quiet == 0 {
			time.Sleep(50 * time.Microsecond)
		}
	}
	s.mirrored = false
	return place
}
