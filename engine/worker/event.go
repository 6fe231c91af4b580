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
	set      atomic.Bool
	sleeping atomic.Bool
	bell     bell
	// The waiter's: for how many more waits it does not poll, because other threads want the core.
	rest int
}

// NewEvent returns an event that is not set.
func NewEvent() *Event { return &Event{bell: newBell()} }

// Set sets the event. It never blocks. It reports false if the event was set already.
func (e *Event) Set() bool {
	if e.set.Swap(true) {
		return false
	}
	// The waiter says that it sleeps before its last look, so either it sees the event set or it is seen here.
	if e.sleeping.Load() {
		e.bell.ring()
	}
	return true
}

// Reset clears the event.
func (e *Event) Reset() { e.set.Store(false) }

// Wait returns once the event is set. It polls for up to spin first, because falling asleep and being woken
// can take longer than a small pass does. Asleep, it uses no CPU.
func (e *Event) Wait(spin time.Duration) { e.waitPolling(spin, nil) }

// waitPolling is Wait that polls on for a while as long as busy, if given, is true.
func (e *Event) waitPolling(spin time.Duration, busy *atomic.Bool) {
	e.poll(spin, busy)
	e.sleeping.Store(true)
	// An old ring can wake the waiter early, so it looks again.
	for !e.set.Load() {
		e.bell.await()
	}
	e.sleeping.Store(false)
}

// poll yields the core between its looks. Where a busy thread then keeps it for a whole time slice, polling is slower
// than sleeping, as only a sleeper is let back in at once.
func (e *Event) poll(spin time.Duration, busy *atomic.Bool) {
	const timeSlice, longestBusyPoll, restingWaits = 1500 * time.Microsecond, 2 * time.Millisecond, 32
	if e.rest > 0 {
		e.rest--
		return
	}
	var spent, before time.Duration
	for start := time.Now(); !e.set.Load(); before, spent = spent, time.Since(start) {
		if spent >= spin && (spin == 0 || busy == nil || !busy.Load() || spent >= longestBusyPoll) {
			break
		}
		yield()
	}
	if spent > spin && spent-before > timeSlice {
		e.rest = restingWaits
	}
}
