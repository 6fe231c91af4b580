package lab

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Wait is one thread of a deadlock.
type Wait struct {
	Thread string
	For    string // "the lock of body 7", "a signal", ...
	From   string // the thread that could end the wait, and does not
}

// Deadlock is a circular wait: each thread waits for the next.
type Deadlock struct {
	At    time.Duration
	Waits []Wait // never changed once made
}

func (d Deadlock) String() string {
	parts := make([]string, len(d.Waits))
	for i, wait := range d.Waits {
		parts[i] = fmt.Sprintf("%s waits for %s from %s", wait.Thread, wait.For, wait.From)
	}
	return strings.Join(parts, "; ")
}

// watchdog knows who waits for whom, and judges by that alone: a slow pass is never taken for a deadlock.
type watchdog struct {
	mu      sync.Mutex
	changed sync.Cond // a lock was freed, a wait aborted, or a gate moved
	waiters atomic.Int32

	deadlocks atomic.Uint64
	latest    atomic.Pointer[Deadlock]
}

// Deadlocks returns how many deadlocks there have been, and the latest.
func (l *Lab) Deadlocks() (count uint64, latest Deadlock) {
	if count = l.deadlocks.Load(); count > 0 {
		latest = *l.latest.Load()
	}
	return count, latest
}

// ReportDeadlock counts a deadlock, and makes it the latest.
func (l *Lab) ReportDeadlock(waits ...Wait) {
	l.latest.Store(&Deadlock{At: l.Now(), Waits: waits})
	l.deadlocks.Add(1)
}

// waitFor sleeps until the thread has the lock. The thread that completes a circular wait is the one that finds it.
func (l *Lab) waitFor(t *Thread, lock *Lock, name string) error {
	l.LockWaits.Add(1)
	l.waiters.Add(1)
	defer l.waiters.Add(-1)
	l.mu.Lock()
	defer l.mu.Unlock()
	t.wants, t.wantsAs = lock, name
	defer func() { t.wants, t.aborted = nil, false }()
	for !t.aborted {
		if t.TryLock(lock) {
			return nil
		}
		switch threads, last := chainFrom(t); {
		case last == t:
			l.abort(threads)
		case t == l.Main && last.standsAtGate():
			return fmt.Errorf("%s depends on %s, and %w", name, last.Name, ErrHolderPaused)
		default:
			l.changed.Wait()
		}
	}
	return ErrAborted
}

// chainFrom follows a thread to the owner of the lock that it wants, and so on. It returns the waiting threads and the
// one that they all wait for: the first again in a deadlock, or nil if a lock has just come free.
func chainFrom(t *Thread) (waiting []*Thread, last *Thread) {
	for t != nil && t.wants != nil && !t.aborted && !slices.Contains(waiting, t) {
		waiting, t = append(waiting, t), t.wants.owner.Load()
	}
	return waiting, t
}

// abort breaks a circular wait: each of its threads gets ErrAborted, and finds its stop flag set.
// The main thread is never replaced, so it must go on, and its flag stays clear.
func (l *Lab) abort(cycle []*Thread) {
	waits := make([]Wait, len(cycle))
	for i, t := range cycle {
		waits[i] = Wait{Thread: t.Name, For: t.wantsAs, From: cycle[(i+1)%len(cycle)].Name}
		t.aborted = true
		if t != l.Main {
			t.stop.Store(true)
		}
	}
	l.ReportDeadlock(waits...)
	l.changed.Broadcast()
}
