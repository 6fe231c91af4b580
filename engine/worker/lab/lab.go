// Package lab watches any number of named threads and locks. It records what each thread does, finds deadlocks by who
// waits for whom, and can pause a thread at named points.
package lab

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"rubble/engine/worker/osthread"
)

// Lab is what the threads of one simulation have in common: a clock and a watchdog. It is safe for concurrent use.
type Lab struct {
	Main      *Thread       // stands for the goroutine that owns the others
	LockWaits atomic.Uint64 // how often a thread has waited for a lock

	start time.Duration
	watchdog
	log   log
	crash atomic.Pointer[CrashError]
}

// New starts the clock.
func New() *Lab {
	l := &Lab{start: osthread.Now()}
	l.changed.L = &l.mu
	l.Main = l.NewThread(&Track{Name: "main"}, new(atomic.Bool), nil)
	l.Main.Mark(Running)
	return l
}

// Now returns the real time since New.
func (l *Lab) Now() time.Duration { return osthread.Now() - l.start }

// Crash returns the first panic on a thread, as an error, or nil.
func (l *Lab) Crash() error {
	if crash := l.crash.Load(); crash != nil {
		return crash
	}
	return nil
}

// Thread is the owner of locks and the writer of a track. Only the thread that it stands for may call its methods.
type Thread struct {
	*Track
	lab  *Lab
	stop *atomic.Bool
	gate *Gate

	// Protected by the watchdog's mutex.
	wants   *Lock
	wantsAs string
	aborted bool
}

// NewThread returns a thread that records on a track. The watchdog sets its stop flag to break a deadlock.
// A thread without a gate cannot be paused.
func (l *Lab) NewThread(track *Track, stop *atomic.Bool, gate *Gate) *Thread {
	return &Thread{Track: track, lab: l, stop: stop, gate: gate}
}

// Stopped reports whether the thread's stop flag is set. Any thread may ask.
func (t *Thread) Stopped() bool { return t.stop.Load() }

// Mark notes what the thread does from now on, and returns the time.
func (t *Thread) Mark(activity Activity) time.Duration {
	now := t.lab.Now()
	t.note(now, activity)
	return now
}

// MarkSince notes what the thread has been doing since a time after its last mark.
func (t *Thread) MarkSince(at time.Duration, activity Activity) { t.note(at, activity) }

// Woken notes that a sleeping thread has been Ready since a signal, if it has taken long to get a CPU.
func (t *Thread) Woken(signalled time.Duration) {
	if t.activity == Waiting && signalled > t.marks.last && t.Now()-signalled > Brief {
		t.note(signalled, Ready)
	}
}

// Now returns the time on the lab's clock.
func (t *Thread) Now() time.Duration { return t.lab.Now() }

// CatchPanic runs job, and turns a panic into the lab's Crash. No other goroutine could catch it.
func (t *Thread) CatchPanic(job func()) {
	defer func() {
		if cause := recover(); cause != nil {
			t.lab.crash.CompareAndSwap(nil, &CrashError{Thread: t.Name, Cause: fmt.Sprint(cause), Stack: string(debug.Stack())})
		}
	}()
	job()
}

// CrashError is a panic on a thread.
type CrashError struct{ Thread, Cause, Stack string }

func (e *CrashError) Error() string {
	return fmt.Sprintf("internal error on the %s thread: %s", e.Thread, e.Cause)
}
