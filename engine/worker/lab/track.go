package lab

import (
	"math"
	"slices"
	"sync/atomic"
	"time"

	"rubble/engine/worker/osthread"
)

// Track records what one thread does. When a thread is replaced, the new one carries on with the same track.
// The thread writes its track, and the main loop calls the exported methods.
type Track struct {
	Name string

	marks    markBuffer
	signals  *markBuffer // nil until the thread is sent one
	activity Activity
	busy     atomic.Int64

	osThread atomic.Int64 // 0 while no thread has the track
	cpuBase  atomic.Int64 // added to the OS thread's CPU time, it gives the total of all threads while they had the track
	cpuShown time.Duration
	meter    Meter
}

// Lane is a copy of a stretch of a track.
type Lane struct {
	Name    string // "main", "collisions", "collisions 2", ... "movement", ...
	Marks   []Mark // the first may come before the stretch, to say what the thread was doing at its start
	Signals []Mark // the signals that were sent to the thread
	OffCPU  []Shortfall
	Color   int // of a script's thread, which counts from 1; 0 for any other
}

func (t *Track) note(now time.Duration, activity Activity) {
	if t.activity == Running {
		t.busy.Add(int64(now - t.marks.last))
	}
	t.activity = activity
	t.marks.add(now, activity)
}

// NoteSignal records that the thread was sent a signal: Signalled or SignalLost.
func (t *Track) NoteSignal(at time.Duration, fate Activity) {
	if t.signals == nil {
		t.signals = new(markBuffer)
	}
	t.signals.add(at, fate)
}

// Enter counts the calling OS thread's CPU time as the track's, until leave is called.
func (t *Thread) Enter() (leave func()) {
	own := osthread.ID()
	t.cpuBase.Add(-int64(osthread.CPUTime(own)))
	t.osThread.Store(own)
	return func() {
		t.Mark(Waiting)
		t.osThread.Store(0)
		t.cpuBase.Add(int64(osthread.CPUTime(own)))
	}
}

// Times returns the real time that the thread has spent Running, and its CPU time, which includes polling.
func (t *Track) Times() (busy, cpu time.Duration) {
	// The sum is too low for a moment while a thread takes over the track, so never report less than before.
	t.cpuShown = max(t.cpuShown, t.CPUTime())
	return time.Duration(t.busy.Load()), t.cpuShown
}

// CPUTime implements Measured.
func (t *Track) CPUTime() time.Duration {
	cpu := time.Duration(t.cpuBase.Load())
	if thread := t.osThread.Load(); thread != 0 {
		cpu += osthread.CPUTime(thread)
	}
	return cpu
}

// LastMark returns when the thread last changed its activity, or 0 if it never has.
func (t *Track) LastMark() time.Duration {
	if marks := t.marks.since(make([]Mark, 0, 1), math.MaxInt64); len(marks) > 0 {
		return marks[0].At
	}
	return 0
}

// MarksSince implements Measured.
func (t *Track) MarksSince(marks []Mark, since time.Duration) []Mark {
	return t.marks.since(marks, since)
}

// AppendLane appends what the thread has done since a time. It reuses the memory of any lane in the spare capacity of lanes.
func (t *Track) AppendLane(lanes []Lane, since, now time.Duration) []Lane {
	lanes = slices.Grow(lanes, 1)[:len(lanes)+1]
	lane := &lanes[len(lanes)-1]
	lane.Name, lane.Signals, lane.Color = t.Name, lane.Signals[:0], 0
	t.meter.Fill(lane, t, since, now)
	if t.signals != nil {
		lane.Signals = slices.DeleteFunc(t.signals.since(lane.Signals, since), func(m Mark) bool { return m.At <= since })
	}
	return lanes
}
