package lab

import (
	"slices"
	"sync/atomic"
	"time"
)

// Activity is what a thread does from a mark on, or what happens to it at one.
type Activity uint8

// The activities. Signalled and SignalLost are instants; the others last until the thread's next mark.
const (
	Waiting Activity = iota // for a signal, or for other threads to finish
	Running
	Blocked // on a lock
	Paused  // at a gate
	Signalled
	SignalLost
	Spinning // it waits by asking again and again
	Ready    // it could go on, but has not been given a CPU
	Ended
)

// String returns the name of the activity's events in a trace.
func (a Activity) String() string {
	return [...]string{"waiting", "running", "blocked", "held", "signalled", "signal lost", "spinning", "ready", "ended"}[a]
}

// Mark is a change of activity, or a signal. At is on the lab's clock.
type Mark struct {
	At       time.Duration
	Activity Activity
	For      string // what a script's thread waits for, as in "waits to lock left, which a holds"
}

// Brief is how long a thread must spin, or wait for a CPU, to get a mark for that. Shorter spells come with every signal.
const Brief = 100 * time.Microsecond

// markBuffer keeps the latest marks of one writer. Anyone may read it at any time, and neither side waits.
type markBuffer struct {
	marks [8192]atomic.Uint64 // the time in ns, above a byte for the activity
	count atomic.Uint64
	last  time.Duration
}

func (b *markBuffer) add(at time.Duration, activity Activity) {
	// Times rise strictly, so that a reader can tell a mark that has been written over.
	b.last = max(at, b.last+1)
	count := b.count.Load()
	b.marks[count%uint64(len(b.marks))].Store(uint64(b.last)<<8 | uint64(activity))
	b.count.Store(count + 1)
}

// since overwrites marks with those after a time, and the one before them.
func (b *markBuffer) since(marks []Mark, since time.Duration) []Mark {
	marks = marks[:0]
	for index := b.count.Load(); index > 0; index-- {
		packed := b.marks[(index-1)%uint64(len(b.marks))].Load()
		mark := Mark{At: time.Duration(packed >> 8), Activity: Activity(packed)}
		if len(marks) > 0 && mark.At >= marks[len(marks)-1].At {
			break
		}
		marks = append(marks, mark)
		if mark.At <= since {
			break
		}
	}
	slices.Reverse(marks)
	return marks
}
