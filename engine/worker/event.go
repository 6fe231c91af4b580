// Package worker runs passes on OS threads of their own. It knows no physics.
//
// Read event.go, throttle.go, loop.go and stop.go first: together they are the classic worker. team.go shares a pass
// between threads, and the defects that lessons switch on are all in faults.go.
package worker

import (
	"sync/atomic"

	"rubble/engine/worker/osthread"
)

// Event is a manual-reset event: once set, it stays set until Reset. Setting it again does nothing, which is how a
// signal gets lost. One goroutine may wait; any may set and reset.
type Event struct {
	set  atomic.Bool
	bell osthread.Bell
}

// NewEvent returns an event that is not set.
func NewEvent() *Event { return &Event{bell: osthread.NewBell()} }

// Set sets the event. It never blocks. It reports false if the event was set already.
func (e *Event) Set() bool {
	if e.set.Swap(true) {
		return false
	}
	e.bell.Ring()
	return true
}

// Reset clears the event.
func (e *Event) Reset() { e.set.Store(false) }

// Wait sleeps until the event is set. Asleep, a thread uses no CPU.
func (e *Event) Wait() {
	// The bell keeps a ring that comes between the look and the sleep, so none is missed.
	// It may also have kept an old one, so the waiter looks again.
	for !e.set.Load() {
		e.bell.Await()
	}
}
