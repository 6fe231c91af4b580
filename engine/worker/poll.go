package worker

import (
	"sync/atomic"
	"time"

	"rubble/engine/worker/lab"
	"rubble/engine/worker/osthread"
)

const (
	longestBusyPoll = 2 * time.Millisecond
	timeSlice       = 1500 * time.Microsecond // if a yield takes longer than this, another thread needs the core
	restingWaits    = 32                      // after such a yield, this many waits go straight to sleep
)

// polledEvent is an event whose waiter polls before it sleeps, because falling asleep and being woken can take longer
// than a small pass does. Apart from its speed, it behaves as any event does.
type polledEvent struct {
	*Event
	spin    time.Duration // how long to poll
	resting int
}

func newPolledEvent(spin time.Duration) *polledEvent {
	return &polledEvent{Event: NewEvent(), spin: spin}
}

// Wait polls, and then sleeps until the event is set. A long poll shows on the track of the thread, which may be nil.
func (p *polledEvent) Wait(thread *lab.Thread) { p.waitEagerly(thread, nil) }

// waitEagerly is like Wait, but polls for up to longestBusyPoll while busy is true. Busy may be nil.
func (p *polledEvent) waitEagerly(thread *lab.Thread, busy *atomic.Bool) {
	if p.resting > 0 {
		p.resting--
	} else if p.spin > 0 {
		p.poll(thread, busy)
	}
	p.Event.Wait()
}

// poll checks the event in a loop, and yields the core between checks. On a shared core that is slower than sleeping:
// the OS runs a woken thread at once, but one that has yielded must wait out the other thread's time slice.
// So after a long yield, polling is switched off for a while.
func (p *polledEvent) poll(thread *lab.Thread, busy *atomic.Bool) {
	var spent, before time.Duration
	marked := false
	for start := osthread.Now(); !p.set.Load(); before, spent = spent, osthread.Now()-start {
		if spent >= p.spin && (busy == nil || !busy.Load() || spent >= longestBusyPoll) {
			break
		}
		if !marked && spent > lab.Brief && thread != nil {
			thread.MarkSince(thread.Now()-spent, lab.Spinning)
			marked = true
		}
		osthread.Yield()
	}
	if marked && !p.set.Load() {
		thread.Mark(lab.Waiting)
	}
	if spent > p.spin && spent-before > timeSlice {
		p.resting = restingWaits
	}
}
