// Package worker runs passes on OS threads of their own: the event that wakes one, the throttle that decides when,
// the stop flag that ends it, and its priority and affinity. It knows no physics.
//
// Read event.go, throttle.go and worker.go first. The defects that lessons switch on are all in faults.go.
package worker

import (
	"sync/atomic"
	"time"
)

// Event is a manual-reset event: once set, it stays set until Reset. Setting it again does nothing, which is how a
// signal gets lost. One goroutine may wait; any may set and reset.
type Event struct {
	set  atomic.Bool
	bell chan struct{} // holds one ring, so that a Set just before the waiter sleeps still wakes it
}

// NewEvent returns an event that is not set.
func NewEvent() *Event { return &Event{bell: make(chan struct{}, 1)} }

// Set sets the event. It never blocks. It reports false if the event was set already.
func (e *Event) Set() bool {
	if e.set.Swap(true) {
		return false
	}
	select {
	case e.bell <- struct{}{}:
	default:
	}
	return true
}

// Reset clears the event.
func (e *Event) Reset() { e.set.Store(false) }

// Wait returns once the event is set. It polls for up to spin first, because falling asleep and being woken
// can take longer than a small pass does. Asleep, it uses no CPU.
func (e *Event) Wait(spin time.Duration) {
	for start := time.Now(); !e.set.Load() && time.Since(start) < spin; {
		yield()
	}
	// An old ring can wake the waiter early, so it looks again.
	for !e.set.Load() {
		<-e.bell
	}
}
