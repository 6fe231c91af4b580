package lab

import (
	"errors"
	"sync/atomic"
)

// Lock is a mutex that knows its owner and whose wait can be aborted. A sync.Mutex does neither, and the watchdog
// needs both. The zero value is unlocked.
type Lock struct{ owner atomic.Pointer[Thread] }

// The reasons for not getting a lock.
var (
	ErrAborted      = errors.New("the watchdog broke off the wait for a lock")
	ErrHolderPaused = errors.New("that worker is held by hand, so the wait would never end")
)

// TryLock takes a lock if it is free.
func (t *Thread) TryLock(lock *Lock) bool { return lock.owner.CompareAndSwap(nil, t) }

// Lock takes a lock, and waits for it if need be. Reports call the lock by what name returns.
func (t *Thread) Lock(lock *Lock, name func() string) error {
	if t.TryLock(lock) {
		return nil
	}
	t.Mark(Blocked)
	defer t.Mark(Running)
	return t.lab.waitFor(t, lock, name())
}

// Unlock frees a lock that the thread holds.
func (t *Thread) Unlock(lock *Lock) {
	lock.owner.Store(nil)
	// A waiter is counted before it tries the lock, so either it finds it free or it is seen here.
	if t.lab.waiters.Load() > 0 {
		t.lab.mu.Lock()
		defer t.lab.mu.Unlock()
		t.lab.changed.Broadcast()
	}
}
