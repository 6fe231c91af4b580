package worker

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"rubble/engine/frame"
)

// Lab is what the threads of one simulation have in common: a clock and a watchdog.
type Lab struct {
	Main *Thread // stands for the goroutine that owns the workers

	start time.Time
	watchdog
	crash atomic.Pointer[error]
}

// NewLab starts the clock.
func NewLab() *Lab {
	lab := &Lab{start: time.Now()}
	lab.changed.L = &lab.mu
	lab.Main = &Thread{lane: &lane{name: "main"}, lab: lab, stop: new(atomic.Bool)}
	lab.Main.mark(frame.Running)
	return lab
}

// Now returns the real time since the lab was made. It is safe for concurrent use.
func (l *Lab) Now() time.Duration { return time.Since(l.start) }

// MarkIdle notes in the main lane that the main loop starts or ends a sleep.
func (l *Lab) MarkIdle(idle bool) {
	if idle {
		l.Main.mark(frame.Waiting)
	} else {
		l.Main.mark(frame.Running)
	}
}

// MainLane appends what the main loop has done since a time.
func (l *Lab) MainLane(lanes []frame.Lane, since time.Duration) []frame.Lane {
	return l.Main.appendTo(lanes, since)
}

// Crash returns the first panic in a pass, as an error, or nil.
func (l *Lab) Crash() error {
	if crash := l.crash.Load(); crash != nil {
		return *crash
	}
	return nil
}

// Thread is one thread of a team, or the main loop, as the owner of locks and the writer of a lane.
// Only that thread may call its methods.
type Thread struct {
	*lane
	lab    *Lab
	number int
	stop   *atomic.Bool
	gate   *gate // of a worker's own thread

	// Guarded by the watchdog.
	wants   *Lock
	wantsAs string
	aborted bool
}

// mark notes what the thread does from now on, and returns the time.
func (t *Thread) mark(activity frame.Activity) time.Duration {
	now := t.lab.Now()
	t.note(now, activity)
	return now
}

// shielded keeps a panic on a worker, which nobody else could catch, from ending the program.
func (t *Thread) shielded(job func()) {
	defer func() {
		if cause := recover(); cause != nil {
			err := error(&CrashError{Thread: t.name, Cause: fmt.Sprint(cause), Stack: string(debug.Stack())})
			t.lab.crash.CompareAndSwap(nil, &err)
		}
	}()
	job()
}

// CrashError is a panic in a pass.
type CrashError struct{ Thread, Cause, Stack string }

func (e *CrashError) Error() string {
	return fmt.Sprintf("internal error on the %s thread: %s", e.Thread, e.Cause)
}
