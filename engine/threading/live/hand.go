package live

import (
	"fmt"
	"slices"
	"time"

	"rubble/engine/threading"
)

// hand is the state of stepping by hand. While the threads are held, each waits before its next step to be chosen.
type hand struct {
	held   bool
	chosen *Thread
	way    int
}

const (
	handShare = time.Second // how long a step by hand waits for its thread to stand again
	// An owner that has read the same values so often is taken to wait for another thread.
	ownerSpins = 10_000
)

// ownerNeedsOthers reports whether the owner waits for the others. They then run freely, as nobody could step them.
func (r *Runtime) ownerNeedsOthers() bool {
	return r.Owner.blocked() || r.Owner.spin.repeats > ownerSpins
}

func (r *Runtime) holds(t *Thread) bool {
	return r.hand.held && t.begun && t != r.Owner && t != r.hand.chosen && !r.ownerNeedsOthers()
}

// mayGo reports whether a thread whose operation is ready may take its step now.
func (r *Runtime) mayGo(t *Thread) bool {
	if r.turns.seeded {
		return r.turns.holder == t
	}
	return !r.holds(t)
}

// stands reports whether the thread will do nothing until something else happens.
func (t *Thread) stands() bool { return t.blocked() || t.pending && t.runtime.holds(t) }

// Held reports whether the threads are stepped by hand.
func (r *Runtime) Held() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.hand.held
}

// SetHeld stops every thread, also those yet to start, before its next step, or lets them all run. It returns Failure.
func (r *Runtime) SetHeld(held bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.hand = hand{held: held}
	if !held {
		r.wakeReady(false)
		return r.failure
	}
	for _, t := range r.threads {
		t.awaited = true
	}
	return r.letRun(handShare)
}

// Step lets a held thread take one step, in one of the Ways of its Stand, and run on until it stands before the next.
// It returns Failure.
func (r *Runtime) Step(lane string, way int) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, t := range r.threads[1:] {
		if t.self.Lane == lane && t.pending && t.ready() {
			r.hand.chosen, r.hand.way, t.awaited = t, way, true
			return r.letRun(handShare)
		}
	}
	return r.failure
}

// View words where the threads stand, in the order of their lanes after the owner, and their latest steps.
func (r *Runtime) View() threading.View {
	r.mu.Lock()
	defer r.mu.Unlock()
	names := threading.Names{ByLane: true}
	view := threading.View{Done: r.log.count, Stands: []threading.Stand{
		{Thread: r.Owner.self.Lane, State: threading.Busy, Doing: "runs the hooks"},
	}}
	for _, lane := range r.lanes.all {
		stand := threading.Stand{Thread: lane.name, State: threading.Ended, Doing: "has ended", Err: lane.err}
		if t := lane.thread; t != nil {
			stand = t.stand(&names)
		} else if lane.err != nil {
			stand.Doing = "has raised an error"
		}
		view.Stands = append(view.Stands, stand)
	}
	for number := r.log.count - len(r.log.steps) + 1; number <= r.log.count; number++ {
		view.Lines = append(view.Lines, names.Line(number, r.log.at(number)))
	}
	return view
}

func (t *Thread) stand(names *threading.Names) threading.Stand {
	switch {
	case !t.pending || !t.begun:
		return threading.Stand{Thread: t.self.Lane, State: threading.Busy, Site: t.op.Site, Doing: "is running"}
	case t.op.Verb == threading.Sleep && !t.ready():
		left := t.until - t.runtime.frame.time
		return threading.Stand{
			Thread: t.self.Lane, State: threading.Asleep, Site: t.op.Site, Sleep: left, Doing: fmt.Sprintf("sleeps for %.3g more", left),
		}
	}
	return names.Stand(cells{}, t.self, &t.op)
}

// Deadlocked reports whether any threads wait for each other for good.
func (r *Runtime) Deadlocked() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.ContainsFunc(r.threads, r.isCaught)
}
