package worker

import (
	"sync/atomic"
	"time"

	"rubble/engine/worker/osthread"
)

const (
	longestBusyPoll = 2 * time.Millisecond
	timeSlice       = 1500 * time.Microsecond // a yield that takes longer gave the core to a busy thread
	restingWaits    = 32                      // how many waits do without polling after such a yield
)

// polledEvent is an event whose waiter polls before it sleeps, because falling asleep and being woken can take longer
// than a small pass does. That changes only the speed.
type polledEvent struct {
	*Event
	spin    time.Duration // how long to poll
	resting int
}

func newPolledEvent(spin time.Duration) *polledEvent {
	return &polledEvent{Event: NewEvent(), spin: spin}
}

// Wait polls, and then sleeps until the event is set.
func (p *polledEvent) Wait() { p.waitEagerly(nil) }

// waitEagerly is Wait that polls for longer while busy, if given, says that the event will soon be set.
func (p *polledEvent) waitEagerly(busy *atomic.Bool) {
	if p.resting > 0 {
		p.resting--
	} else if p.spin > 0 {
		p.poll(busy)
	}
	p.Event.Wait()
}

// poll yields the core between its looks. If a busy thread then keeps the core for a whole time slice, polling is slower
// than sleeping, since the OS lets only a sleeper back in at once.
func (p *polledEvent) poll(busy *atomic.Bool) {
	var spent, before time.Duration
	for start := osthread.Now(); !p.set.Load(); before, spent = spent, osthread.Now()-start {
		if spent >= p.spin && (busy == nil || !busy.Load() || spent >= longestBusyPoll) {
			break
		}
		osthread.Yield()
	}
	if spent > p.spin && spent-before > timeSlice {
		p.resting = restingWaits
	}
}
