package worker

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"rubble/engine/frame"
)

// watchdog knows who waits for whom, and judges by that alone: a slow pass is never taken for a deadlock.
type watchdog struct {
	mu      sync.Mutex
	changed sync.Cond // a lock was freed, a wait aborted, or a gate moved
	waiters atomic.Int32

	lockWaits, deadlocks atomic.Uint64
	latest               atomic.Pointer[frame.Deadlock]
}

// Troubles returns how often a thread has waited for a lock, how many deadlocks there have been, and the latest.
func (l *Lab) Troubles() (lockWaits, deadlocks uint64, latest frame.Deadlock) {
	lockWaits, deadlocks = l.lockWaits.Load(), l.deadlocks.Load()
	if found := l.latest.Load(); found != nil {
		latest = *found
	}
	return lockWaits, deadlocks, latest
}

func (l *Lab) report(waits []frame.Wait) {
	l.latest.Store(&frame.Deadlock{At: l.Now(), Waits: waits})
	l.deadlocks.Add(1)
}

func (l *Lab) wakeAll() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.changed.Broadcast()
}

// waitFor sleeps until the thread has the lock. The thread that closes a ring of waits is the one that finds it.
func (l *Lab) waitFor(t *Thread, lock *Lock, name string) error {
	l.lockWaits.Add(1)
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
		case t == l.Main && last.isHeld():
			return fmt.Errorf("%s depends on %s, and %w", name, last.name, ErrHolderHeld)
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

// abort breaks a ring of waits by stopping its workers. Their passes unwind, and the main loop replaces them.
func (l *Lab) abort(ring []*Thread) {
	waits := make([]frame.Wait, len(ring))
	for i, t := range ring {
		waits[i] = frame.Wait{Thread: t.name, For: t.wantsAs, From: ring[(i+1)%len(ring)].name}
		t.aborted = true
		t.stop.Store(true)
	}
	l.report(waits)
	l.changed.Broadcast()
}

// joinAs waits for a stopped worker. If that sleeps on an event that is not set, nobody is left to set it.
func (w *Worker) joinAs(joiner string) {
	if w.exited == nil {
		return
	}
	look := time.NewTicker(5 * time.Millisecond)
	defer look.Stop()
	for {
		select {
		case <-w.exited:
			return
		case <-look.C:
		}
		if w.sleepsUnsignalled() {
			w.role.lab.report([]frame.Wait{
				{Thread: joiner, For: "an exit", From: w.role.name},
				{Thread: w.role.name, For: "a signal", From: joiner},
			})
			w.wake.Set()
		}
	}
}

func (w *Worker) sleepsUnsignalled() bool {
	nap := w.naps.Load()
	return nap%2 == 1 && !w.wake.set.Load() && w.naps.Load() == nap
}
