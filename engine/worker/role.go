package worker

import (
	"fmt"
	"sync/atomic"
	"time"

	"rubble/engine/frame"
)

// Role is a job that one worker after another does. It keeps their counts, their lanes, and the gate that holds them.
// Its methods belong to the main loop.
type Role struct {
	lab     *Lab
	name    string
	lanes   []*lane // the worker's, then its helpers'
	sent    ring    // the signals
	current atomic.Pointer[Worker]
	gate    gate

	signals, lost, passes atomic.Uint64
	lastPass, lastWait    atomic.Int64
	counted               [countersPerLine]atomic.Uint64
	lastCount             atomic.Uint64
	ranOn                 [4096]atomic.Uint32 // by block: the thread that took it last
}

// Reading is what a role has done.
type Reading struct {
	Signals, Lost, Passes uint64
	LastPass, LastWait    time.Duration
	LastCount             uint64 // what the blocks of the last pass counted
}

// NewRole returns a role that no worker plays yet.
func (l *Lab) NewRole(name string) *Role { return &Role{lab: l, name: name} }

// Name returns the role's name.
func (r *Role) Name() string { return r.name }

// Read returns the counts so far.
func (r *Role) Read() Reading {
	return Reading{
		r.signals.Load(), r.lost.Load(), r.passes.Load(),
		time.Duration(r.lastPass.Load()), time.Duration(r.lastWait.Load()), r.lastCount.Load(),
	}
}

// RanOn returns which thread of the team took a block last: 0 is the worker's own.
func (r *Role) RanOn(block int) int { return int(r.ranOn[block%len(r.ranOn)].Load()) }

// PassInline does a pass on the calling thread, and counts it as a worker's.
func (r *Role) PassInline(pass func(*Team)) {
	r.signals.Add(1)
	r.beginPass(0)
	start := r.lab.Now()
	pass(&Team{role: r, leader: r.lab.Main})
	r.endPass(r.lab.Now() - start)
}

func (r *Role) beginPass(waited time.Duration) {
	r.lastWait.Store(int64(waited))
	for i := range r.counted {
		if r.counted[i].Load() != 0 {
			r.counted[i].Store(0)
		}
	}
}

func (r *Role) endPass(took time.Duration) {
	count := uint64(0)
	for i := range r.counted {
		count += r.counted[i].Load()
	}
	r.lastCount.Store(count)
	r.lastPass.Store(int64(took))
	r.passes.Add(1)
}

func (r *Role) signalled(at time.Duration, heard bool) {
	if heard {
		r.sent.add(at, frame.Signalled)
		return
	}
	r.lost.Add(1)
	r.sent.add(at, frame.SignalLost)
}

func (r *Role) newThread(number int, stop *atomic.Bool) *Thread {
	for len(r.lanes) <= number {
		name := r.name
		if len(r.lanes) > 0 {
			name = fmt.Sprint(r.name, " ", len(r.lanes)+1)
		}
		r.lanes = append(r.lanes, &lane{name: name})
	}
	thread := &Thread{lane: r.lanes[number], lab: r.lab, number: number, stop: stop}
	if number == 0 {
		thread.gate = &r.gate
	}
	return thread
}

// Times appends the times of the role's first count threads.
func (r *Role) Times(times []Times, count int) []Times {
	for _, each := range r.lanes[:min(count, len(r.lanes))] {
		times = append(times, each.times())
	}
	return times
}

// Lanes appends what the role's first count threads have done since a time.
func (r *Role) Lanes(lanes []frame.Lane, count int, since time.Duration) []frame.Lane {
	for i, each := range r.lanes[:min(count, len(r.lanes))] {
		if lanes = each.appendTo(lanes, since); i == 0 {
			last := &lanes[len(lanes)-1]
			if last.Signals = r.sent.since(last.Signals, since); len(last.Signals) > 0 && last.Signals[0].At <= since {
				last.Signals = append(last.Signals[:0], last.Signals[1:]...)
			}
		}
	}
	return lanes
}
