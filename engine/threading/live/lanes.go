package live

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"

	"rubble/engine/threading"
	"rubble/engine/worker/lab"
	"rubble/engine/worker/osthread"
)

// Timeline is the engine's timeline, on which the owner has a lane already. A *sim.Sim is one.
type Timeline interface {
	Now() time.Duration // must be safe to call concurrently
	MarkIdle(idle bool)
}

const (
	usualLanes = 32 // beyond so many, a new thread takes over the lane of one that has ended
	mostMarks  = 8192
)

// lanes records what the threads other than the owner do.
type lanes struct {
	Timeline
	all  []*lane
	read time.Duration // when they were last read
}

// lane is the marks of one thread after another, usually of one name.
type lane struct {
	name   string
	given  string  // the threads' own name
	thread *Thread // nil once it has ended
	err    error   // that has ended it
	marks  []lab.Mark

	osThread int64         // 0 unless it has one of its own
	cpuBase  time.Duration // added to that one's CPU time, it gives the total
	meter    lab.Meter
}

// enter gives a new thread a lane.
func (l *lanes) enter(t *Thread) {
	at := slices.IndexFunc(l.all, func(old *lane) bool { return old.thread == nil && old.given == t.self.Name })
	if at < 0 {
		fresh := &lane{name: l.freeName(t.self.Name), given: t.self.Name}
		at = l.longestEnded()
		if at < 0 || len(l.all) < usualLanes {
			at, l.all = len(l.all), append(l.all, nil)
		}
		l.all[at] = fresh
	}
	t.lane, t.self.Lane = l.all[at], l.all[at].name
	t.lane.thread, t.lane.err = t, nil
	l.mark(t.lane, lab.Ready, "")
}

func (l *lanes) longestEnded() (at int) {
	at = -1
	for i, lane := range l.all {
		if lane.thread == nil && (at < 0 || lane.last().At < l.all[at].last().At) {
			at = i
		}
	}
	return at
}

func (l *lanes) freeName(given string) string {
	name := given
	for n := 2; name == "main" || slices.ContainsFunc(l.all, func(other *lane) bool { return other.name == name }); n++ {
		name = fmt.Sprintf("%s#%d", given, n)
	}
	return name
}

// leave must be called on the thread itself.
func (l *lanes) leave(t *Thread, err error) {
	t.lane.cpuBase, t.lane.osThread, t.lane.thread = t.lane.CPUTime(), 0, nil
	// A thread that is stopped ends with an error too.
	if errors.Is(err, t.runtime.failure) {
		t.lane.err = err
	}
	l.mark(t.lane, lab.Ended, "")
}

func (l *lanes) mark(lane *lane, activity lab.Activity, reason string) {
	now := l.Now()
	if last := lane.last(); last.Activity == lab.Ready && now-last.At < lab.Brief && last.At > l.read {
		lane.marks = lane.marks[:len(lane.marks)-1]
	}
	if last := lane.last(); last.Activity != activity || last.For != reason {
		mark := lab.Mark{At: max(now, last.At+1), Activity: activity, For: reason}
		lane.marks = append(lane.marks[max(len(lane.marks)+1-mostMarks, 0):], mark)
	}
}

func (l *lane) last() lab.Mark {
	if len(l.marks) == 0 {
		return lab.Mark{Activity: lab.Signalled} // a script's thread never has this, so any first mark differs from it
	}
	return l.marks[len(l.marks)-1]
}

func (l *lane) runOn(osThread int64) {
	l.osThread = osThread
	l.cpuBase -= osthread.CPUTime(osThread)
}

// CPUTime implements lab.Measured.
func (l *lane) CPUTime() time.Duration {
	if l.osThread == 0 {
		return l.cpuBase
	}
	return l.cpuBase + osthread.CPUTime(l.osThread)
}

// MarksSince implements lab.Measured.
func (l *lane) MarksSince(marks []lab.Mark, since time.Duration) []lab.Mark {
	after := sort.Search(len(l.marks), func(i int) bool { return l.marks[i].At > since })
	return append(marks[:0], l.marks[max(after-1, 0):]...)
}

// markWork notes that the thread runs.
func (t *Thread) markWork() {
	switch lanes := &t.runtime.lanes; {
	case t.lane == nil:
	case t.spin.reason == "" && t.lane.last().Activity != lab.Running:
		lanes.mark(t.lane, lab.Running, "")
	case t.spin.reason != "" && t.lane.last().Activity != lab.Spinning:
		lanes.mark(t.lane, lab.Spinning, t.spin.reason)
	}
}

// wait is all that the reason for a wait depends on.
type wait struct {
	activity        lab.Activity
	verb            threading.Verb
	object, blocker *threading.Object
}

// markWait notes why the thread's pending operation does not happen.
func (t *Thread) markWait() {
	if t.lane == nil {
		return
	}
	activity := lab.Waiting
	switch ready := t.ready(); {
	case ready && t.runtime.holds(t):
		activity = lab.Paused
	case ready:
		activity = lab.Ready
	case threading.WaitsForMutex(cells{}, t.self, &t.op):
		activity = lab.Blocked
	}
	if activity == t.lane.last().Activity {
		return
	}
	reason := ""
	if activity == lab.Waiting || activity == lab.Blocked {
		now := wait{activity, t.op.Verb, t.op.Object, threading.Blocker(cells{}, &t.op)}
		if now != t.lastWait { // wording takes longer than a step
			t.lastWait, t.lastReason = now, (&threading.Names{ByLane: true}).Wait(cells{}, t.self, &t.op)
		}
		reason = t.lastReason
	}
	t.runtime.lanes.mark(t.lane, activity, reason)
}

// waitForWorld marks the time that wait takes.
func (t *Thread) waitForWorld(wait func()) {
	r := t.runtime
	r.mu.Lock()
	r.lanes.mark(t.lane, lab.Waiting, "waits for the world")
	r.mu.Unlock()
	wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	t.markWork()
}

// AppendLanes appends what the threads have done since a time. It reuses the memory in the spare capacity of lanes.
func (r *Runtime) AppendLanes(lanes []lab.Lane, since time.Duration) []lab.Lane {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lanes.read = r.lanes.Now()
	engines := len(lanes)
	lanes = slices.Grow(lanes, len(r.lanes.all))[:engines+len(r.lanes.all)]
	for i, own := range r.lanes.all {
		lane := &lanes[engines+i]
		lane.Name, lane.Color, lane.Signals = own.name, i+1, lane.Signals[:0]
		if slices.ContainsFunc(lanes[:engines], func(other lab.Lane) bool { return other.Name == own.name }) {
			lane.Name += " (script)"
		}
		own.meter.Fill(lane, own, since, r.lanes.read)
	}
	return lanes
}

// LaneNames returns the names that reports by hand use, the owner's first. A name's index is its lane's Color.
func (r *Runtime) LaneNames() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	names := []string{r.Owner.self.Lane}
	for _, lane := range r.lanes.all {
		names = append(names, lane.name)
	}
	return names
}

// Lane returns the name of the thread's lane.
func (t *Thread) Lane() string { return t.self.Lane }
