package sim

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"rubble/engine/frame"
	"rubble/engine/worker/lab"
)

// WorkerName is one of the two workers.
type WorkerName string

// The workers.
const (
	CollisionWorker WorkerName = "collisions"
	MovementWorker  WorkerName = "movement"
)

// ErrNotAsync refuses to pause a worker that the main loop would wait for.
var ErrNotAsync = errors.New(`workers can be stepped by hand only in async mode: in any other, the main loop waits for each pass`)

// Points returns the points at which a worker can be paused, in the order of a pass.
func Points() []Point {
	return []Point{
		frame.PointWait, frame.PointLock, frame.PointRead, frame.PointWriteBack, frame.PointHalfWritten,
		frame.PointReset, frame.PointCheckStop,
	}
}

// Hold pauses a worker at its next point, and returns once it stands there. A paused worker works without helpers.
// Leaving async mode, Reset and Close release it.
func (s *Sim) Hold(name WorkerName) (Hold, error) {
	return s.byHand(name, func(r *role) { r.Gate.SetClosed(true) })
}

// Release lets a paused worker run freely again. It does nothing to one that is not paused.
func (s *Sim) Release(name WorkerName) {
	_, _ = s.byHand(name, func(r *role) { r.Gate.SetClosed(false) }) // a worker that cannot be paused is not
}

// Advance pauses a worker, lets it go on to its next point, and returns once it stands there or waits for a lock that
// the other paused worker has. If until is not empty, it goes on to that point, or else to the end of its loop.
// A worker that has no signal is sent one.
func (s *Sim) Advance(name WorkerName, until Point) (Hold, error) {
	s.workers.lab.SetPatient(false)
	return s.advance(name, until)
}

// AdvancePatiently is Advance to the next point, but leaves a deadlock standing until BreakDeadlock, Advance, or the
// release of both workers.
func (s internals) AdvancePatiently(name WorkerName) (Hold, error) {
	s.workers.lab.SetPatient(true)
	return s.advance(name, "")
}

// StandingDeadlock returns the one that AdvancePatiently has left. It has no Waits if there is none.
func (s internals) StandingDeadlock() Deadlock { return s.workers.lab.StandingDeadlock() }

// BreakDeadlock lets the watchdog break a standing deadlock.
func (s internals) BreakDeadlock() {
	_, _ = s.byHand(CollisionWorker, func(*role) { s.workers.lab.SetPatient(false) }) // only async mode can have one
}

// HandSteps returns what paused workers have done of late, and what the main loop has written meanwhile.
func (s internals) HandSteps() []lab.Step { return s.workers.lab.Steps() }

// Holds returns where the two workers stand.
func (s internals) Holds() (collisions, movement Hold) {
	return s.workers.collisions.hold(), s.workers.movement.hold()
}

func (s *Sim) advance(name WorkerName, until Point) (Hold, error) {
	var stops []Point
	if until != "" {
		if !slices.Contains(Points(), until) {
			return Hold{}, fmt.Errorf("there is no point %q; there are %q", until, Points())
		}
		stops = []Point{until, frame.PointWait}
	}
	if hold, err := s.Hold(name); err != nil || hold.Blocked != (Wait{}) {
		return hold, err
	}
	return s.byHand(name, func(r *role) {
		if !r.Gate.Advance(stops...) {
			r.worker.Signal()
			s.workers.settle(r)
			r.Gate.Advance(stops...)
		}
	})
}

// Replace stops a worker and starts another like it, as a change of its settings would.
func (s *Sim) Replace(name WorkerName) error {
	_, err := s.byHand(name, func(r *role) {
		r.worker.Stop()
		s.workers.start(s.setup.Threads)
	})
	return err
}

// byHand has act do something to a worker in async mode, and returns where that worker comes to stand.
func (s *Sim) byHand(name WorkerName, act func(*role)) (Hold, error) {
	for _, r := range s.workers.roles() {
		if r.Name != string(name) {
			continue
		}
		mode, isAsync := s.mode.(*asyncMode)
		if !isAsync {
			return Hold{}, ErrNotAsync
		}
		act(r)
		mode.mirrored = false
		return s.workers.settle(r), nil
	}
	return Hold{}, fmt.Errorf("there is no worker %q; there are %q and %q", name, CollisionWorker, MovementWorker)
}

// Notices returns what the user should be told, such as a priority that the OS refused, and forgets it.
func (s *Sim) Notices() []string {
	notices := append(s.workers.notices, s.Internals().DeadlockNotices()...)
	s.workers.notices = nil
	return notices
}

// DeadlockNotices returns only those of Notices that tell of a deadlock, and forgets them.
func (s internals) DeadlockNotices() []string {
	notices := s.workers.deadlockNotices
	s.workers.deadlockNotices = nil
	return notices
}

// Now returns the real time since New, on the clock of the timeline.
func (s *Sim) Now() time.Duration { return s.workers.lab.Now() }

// MarkIdle notes in the timeline that the main loop starts or ends a sleep between frames.
func (s *Sim) MarkIdle(idle bool) {
	if idle {
		s.workers.lab.Main.Mark(lab.Waiting)
	} else {
		s.workers.lab.Main.Mark(lab.Running)
	}
}

// Timeline overwrites lanes with what each thread has done since a time: the main loop's first, then each worker's with
// its helpers', those that have left since then included. A lane keeps its last 8,192 marks, whose times rise strictly.
// It keeps no thread waiting.
func (s *Sim) Timeline(lanes []Lane, since time.Duration) []Lane {
	now := s.Now()
	lanes = s.workers.lab.Main.AppendLane(lanes[:0], since, now)
	for _, r := range s.workers.roles() {
		for i, track := range r.Tracks {
			if i < r.teamSize || track.LastMark() > since {
				lanes = track.AppendLane(lanes, since, now)
			}
		}
	}
	return lanes
}

// LatestDeadlock returns the last deadlock or hung join that the watchdog broke. It has no Waits if there was none.
func (s *Sim) LatestDeadlock() Deadlock {
	if count, latest := s.workers.lab.Deadlocks(); count > s.workers.deadlocksBefore {
		return latest
	}
	return Deadlock{}
}
