package worker

import (
	"fmt"
	"sync/atomic"
	"time"

	"rubble/engine/worker/lab"
)

// Role is a job, such as "collisions", that one worker after another does. It keeps what outlives a replaced worker:
// the counts, the tracks, and the gate that pauses it. Its methods belong to the main loop.
type Role struct {
	Name   string
	Gate   *lab.Gate
	Tracks []*lab.Track // the worker's, then those of the most helpers that it has had

	// The counts, which any thread may read.
	Signals, Lost, Passes atomic.Uint64
	LastPass, LastWait    atomic.Int64  // in nanoseconds
	LastCount             atomic.Uint64 // what the blocks of the last pass counted

	lab         *lab.Lab
	current     atomic.Pointer[Worker]
	signalledAt atomic.Int64 // the last signal that was heard
	counted     *counters
	ranOn       [4096]atomic.Uint32 // by block: the thread that took it last
}

// NewRole returns a role that no worker plays yet.
func NewRole(l *lab.Lab, name string) *Role {
	return &Role{lab: l, Name: name, Gate: l.NewGate(), counted: new(counters)}
}

// RanOn returns which thread of the team took a block last: 0 is the worker's own.
func (r *Role) RanOn(block int) int { return int(r.ranOn[block%len(r.ranOn)].Load()) }

// PassInline does a pass on the calling thread, and counts it as a worker's.
func (r *Role) PassInline(pass func(*Team)) {
	r.Signals.Add(1)
	r.LastWait.Store(0)
	start := r.beginPass()
	pass(&Team{role: r, threads: []*lab.Thread{r.lab.Main}})
	r.endPass(start)
}

// Locate returns where a paused worker is, and whether it will stay there until the main loop does something.
func (r *Role) Locate() (position lab.Position, settled bool) {
	w := r.current.Load()
	if !r.Gate.Closed() || w == nil {
		return lab.Position{}, !r.Gate.Closed()
	}
	position, settled = r.Gate.Locate(w.thread)
	if !settled && w.sleepsUnsignalled() {
		r.Gate.ForgetStops()
		return lab.Position{Point: PointWait}, !w.stop.Load()
	}
	return position, settled
}

func (r *Role) beginPass() (start time.Duration) {
	r.counted.take() // of a pass that was broken off
	return r.lab.Now()
}

func (r *Role) endPass(start time.Duration) {
	r.LastCount.Store(r.counted.take())
	r.LastPass.Store(int64(r.lab.Now() - start))
	r.Passes.Add(1)
}

func (r *Role) noteSignal(at time.Duration, heard bool) {
	r.Signals.Add(1)
	if heard {
		r.signalledAt.Store(int64(at))
		r.Tracks[0].NoteSignal(at, lab.Signalled)
		return
	}
	r.Lost.Add(1)
	r.Tracks[0].NoteSignal(at, lab.SignalLost)
}

// track returns the track of a team's thread. Threads ask in order.
func (r *Role) track(number int) *lab.Track {
	if number == len(r.Tracks) {
		name := r.Name
		if number > 0 {
			name = fmt.Sprint(r.Name, " ", number+1)
		}
		r.Tracks = append(r.Tracks, &lab.Track{Name: name})
	}
	return r.Tracks[number]
}
