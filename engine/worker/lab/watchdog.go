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

	patient bool      // it leaves a deadlock of a paused thread standing
	kept    []*Thread // the deadlock that stands, or nil

	deadlocks atomic.Uint64
	latest    atomic.Pointer[Deadlock]
}

// Deadlocks returns how many deadlocks there have been, and the latest.
func (l *Lab) Deadlocks() (count uint64, latest Deadlock) {
	count = l.deadlocks.Load()
	if count > 0 {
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
		threads, last := chainFrom(t)
		switch cycle := cycleOf(threads, last); {
		case cycle != nil && !l.keeps(cycle):
			l.abort(cycle)
		case t == l.Main && (last.standsAtGate() || cycle != nil):
			return fmt.Errorf("%s depends on %s, and %w", name, last.Name, ErrHolderPaused)
		case cycle != nil && l.kept == nil:
			l.kept = cycle
			l.changed.Broadcast() // the main loop may wait behind it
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

// cycleOf returns the circular wait at the end of a chain, or nil.
func cycleOf(waiting []*Thread, last *Thread) []*Thread {
	if i := slices.Index(waiting, last); i >= 0 {
		return waiting[i:]
	}
	return nil
}

// keeps reports whether a circular wait is to stand. The main loop's never does, as nobody could then end it.
func (l *Lab) keeps(cycle []*Thread) bool {
	return l.patient && slices.ContainsFunc(cycle, (*Thread).Paused) && !slices.Contains(cycle, l.Main)
}

// SetPatient says whether the watchdog leaves a deadlock standing for as long as one of its threads is paused.
func (l *Lab) SetPatient(patient bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.patient = patient
	l.reviewKept()
}

func (l *Lab) reviewKept() {
	if l.kept != nil && !l.keeps(l.kept) {
		l.abort(l.kept)
	}
}

// StandingDeadlock returns the one that a patient watchdog has left. It has no Waits if there is none.
func (l *Lab) StandingDeadlock() Deadlock {
	l.mu.Lock()
	defer l.mu.Unlock()
	return Deadlock{Waits: waitsOf(l.kept)}
}

func waitsOf(cycle []*Thread) (waits []Wait) {
	for i, t := range cycle {
		waits = append(waits, Wait{Thread: t.Name, For: t.wantsAs, From: cycle[(i+1)%len(cycle)].Name})
	}
	return waits
}

// abort breaks a circular wait: each of its threads gets ErrAborted, and finds its stop flag set.
// The main thread is never replaced, so it must go on, and its flag stays clear.
func (l *Lab) abort(cycle []*Thread) {
	if slices.Contains(l.kept, cycle[0]) {
		l.kept = nil
	}
	for _, t := range cycle {
		t.aborted = true
		if t != l.Main {
			t.stop.Store(true)
		}
	}
	l.ReportDeadlock(waitsOf(cycle)...)
	l.changed.Broadcast()
}
