package live

import (
	"errors"
	"slices"
	"strings"

	"rubble/engine/threading"
)

// review is called when a thread blocks, or with nil when one ends. It reports a new deadlock, and wakes the owner if
// that has nothing more to wait for.
func (r *Runtime) review(blocked *Thread) {
	switch {
	case r.stopped.Load() || blocked == r.Owner:
	case r.ownerIsStuck():
		r.Owner.nudge()
	default:
		if blocked == nil || r.isCaught(blocked) {
			r.reportCaught()
		}
		if r.frame.settling && r.share() < r.frame.patience {
			r.Owner.nudge()
		}
	}
}

// isCaught reports whether a thread waits for a circle of threads, or for a mutex whose holder has ended.
func (r *Runtime) isCaught(t *Thread) bool {
	for range r.threads {
		if !t.blocked() {
			return false
		}
		blocker := threading.Blocker(cells{}, &t.op)
		if blocker == nil {
			return false
		}
		t = r.find(blocker)
		if t == nil {
			return blocker.Cell.Flag
		}
	}
	return true
}

// ownerIsStuck reports whether the owner waits in vain. Only then is a thread that waits for a signal known to be lost,
// as a later hook might give that signal.
func (r *Runtime) ownerIsStuck() bool {
	if !r.Owner.blocked() || r.turns.seeded && r.turns.holder != r.Owner {
		return false
	}
	return r.isCaught(r.Owner) || !slices.ContainsFunc(r.threads, func(t *Thread) bool { return !t.blocked() })
}

func (r *Runtime) deadlockOfOwner() error {
	r.countDeadlock((*Thread).blocked)
	return errors.New(r.report((*Thread).blocked))
}

func (r *Runtime) reportCaught() {
	// An owner that is caught gets the report as an error.
	isNew := func(t *Thread) bool { return !t.reported && r.isCaught(t) }
	if slices.ContainsFunc(r.threads, isNew) && !r.isCaught(r.Owner) {
		r.countDeadlock(isNew)
		r.notify(r.report(r.isCaught))
	}
}

// countDeadlock counts one, unless the threads only wait behind one that has been counted.
func (r *Runtime) countDeadlock(includes func(*Thread) bool) {
	isBehind := func(t *Thread) bool {
		if !includes(t) || t.reported {
			return false
		}
		blocker := r.find(threading.Blocker(cells{}, &t.op))
		return blocker != nil && blocker.reported
	}
	if !slices.ContainsFunc(r.threads, isBehind) {
		r.findings.Deadlocks++
	}
}

// find returns nil for a thread that has ended.
func (r *Runtime) find(self *threading.Object) *Thread {
	if i := slices.IndexFunc(r.threads, func(t *Thread) bool { return t.self == self }); i >= 0 {
		return r.threads[i]
	}
	return nil
}

func (r *Runtime) report(includes func(*Thread) bool) string {
	var names threading.Names
	lines := []string{"deadlock: none of these threads can go on"}
	for _, t := range r.threads {
		if includes(t) {
			t.reported = t != r.Owner && r.isCaught(t)
			lines = append(lines, names.Waiter(cells{}, t.self, &t.op))
		}
	}
	return strings.Join(lines, "\n  ")
}
