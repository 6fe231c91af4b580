package worker

import (
	"slices"
	"sync/atomic"
	"time"

	"rubble/engine/frame"
)

// ring keeps the latest marks of one writer. Anyone may read it at any time, and neither side waits.
type ring struct {
	marks [8192]atomic.Uint64 // the time in ns, above a byte for the activity
	count atomic.Uint64
	last  time.Duration
}

func (r *ring) add(at time.Duration, activity frame.Activity) {
	// Times in a ring rise strictly, so that a reader can tell a mark that has been written over.
	r.last = max(at, r.last+1)
	count := r.count.Load()
	r.marks[count%uint64(len(r.marks))].Store(uint64(r.last)<<8 | uint64(activity))
	r.count.Store(count + 1)
}

// since overwrites marks with those after a time, and the one before them.
func (r *ring) since(marks []frame.Mark, since time.Duration) []frame.Mark {
	marks = marks[:0]
	for index := r.count.Load(); index > 0; index-- {
		packed := r.marks[(index-1)%uint64(len(r.marks))].Load()
		mark := frame.Mark{At: time.Duration(packed >> 8), Activity: frame.Activity(packed)}
		if len(marks) > 0 && mark.At >= marks[len(marks)-1].At {
			break
		}
		if marks = append(marks, mark); mark.At <= since {
			break
		}
	}
	slices.Reverse(marks)
	return marks
}

// lane is the record of one thread, and after it of the thread that replaces it.
type lane struct {
	name     string
	ring     ring
	activity frame.Activity
	busy     atomic.Int64

	osThread atomic.Int64 // 0 while no thread has the lane
	cpuBase  atomic.Int64 // the CPU time of earlier threads, less what this one had used before
	cpuShown time.Duration
}

// Times is how a thread has spent its time.
type Times struct {
	Name string
	Busy time.Duration // real time in passes, not counting waits
	CPU  time.Duration // as the OS counts it, polling included
}

func (l *lane) note(now time.Duration, activity frame.Activity) {
	if l.activity == frame.Running {
		l.busy.Add(int64(now - l.ring.last))
	}
	l.activity = activity
	l.ring.add(now, activity)
}

// enter makes the calling OS thread the lane's, until leave is called.
func (t *Thread) enter() (leave func()) {
	own := threadID()
	t.cpuBase.Add(-int64(cpuTime(own)))
	t.osThread.Store(own)
	return func() {
		t.mark(frame.Waiting)
		t.osThread.Store(0)
		t.cpuBase.Add(int64(cpuTime(own)))
	}
}

func (l *lane) times() Times {
	base, thread := time.Duration(l.cpuBase.Load()), l.osThread.Load()
	if thread != 0 {
		base += cpuTime(thread)
	}
	// While one thread hands over to the next, the sum falls short for a moment.
	l.cpuShown = max(l.cpuShown, base)
	return Times{l.name, time.Duration(l.busy.Load()), l.cpuShown}
}

func (l *lane) appendTo(lanes []frame.Lane, since time.Duration) []frame.Lane {
	lanes = slices.Grow(lanes, 1)[:len(lanes)+1]
	last := &lanes[len(lanes)-1]
	last.Name, last.Marks, last.Signals = l.name, l.ring.since(last.Marks, since), last.Signals[:0]
	return lanes
}
