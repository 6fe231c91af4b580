// Package live runs a script's threads: on OS threads, or one at a time in an order drawn from a seed.
//
// The goroutine that makes a Runtime is its first thread, the owner. The world is the owner's, and the other threads
// get at it only while the owner takes a step, waits, or calls Settle. The methods of Runtime are the owner's to call,
// and those of a Thread are that thread's.
package live

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"rubble/engine/threading"
	"rubble/engine/worker/osthread"
)

// Runtime is the threads of one script.
type Runtime struct {
	Owner  *Thread
	Bodies *threading.Object // stands for the fields of all bodies, so that they race like shared ones

	world   loan
	running sync.WaitGroup
	stopped atomic.Bool

	mu        sync.Mutex // guards all below, and every object
	threads   []*Thread  // that have not ended, the owner first
	home      threading.Home
	detector  threading.Detector
	census    census
	turns     turns
	frame     frame
	hand      hand
	log       log
	lanes     lanes
	namesakes namesakes
	findings  Findings
	failure   error
}

// Findings is what has gone wrong between the threads.
type Findings struct {
	DataRaces, Deadlocks uint64
	Unrepeatable         bool // a thread has run on the OS's schedule
	notices              []string
}

// cells is the Memory of objects that have just one state.
type cells struct{}

func (cells) Peek(o *threading.Object) *threading.Cell { return &o.Cell }
func (cells) Edit(o *threading.Object) *threading.Cell { return &o.Cell }

// LimitError says that the threads have passed a limit.
type LimitError string

func (e LimitError) Error() string { return string(e) }

// New returns a runtime with only its owner. Weigh is told the bytes in shared objects, and may return a LimitError.
func New(weigh func(bytes int64) error, timeline Timeline) *Runtime {
	r := &Runtime{lanes: lanes{Timeline: timeline}, census: census{weigh: weigh}, turns: turns{random: rand.New(rand.NewPCG(0, 0))}}
	r.Owner = r.add(&threading.Object{Kind: threading.Thread, Name: "main", Lane: "main"})
	r.home.Adopt(r.Owner.self)
	r.detector.Enter(r.Owner.self, nil)
	r.world.Lock()
	return r
}

// Schedule chooses how threads run, and reports whether that is seeded. While any thread runs, the old choice holds.
func (r *Runtime) Schedule(seeded bool, seed uint64) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.threads) == 1 {
		r.turns.seeded, r.turns.holder = seeded, r.Owner
		if seeded {
			r.turns.random = rand.New(rand.NewPCG(seed, uint64(r.home.Objects)))
		}
	}
	return r.turns.seeded
}

func (r *Runtime) add(self *threading.Object) *Thread {
	t := &Thread{runtime: r, self: self, wake: make(chan struct{}, 1)}
	r.threads = append(r.threads, t)
	return t
}

// start is called with mu held, and lets go of it while the OS makes the thread.
func (r *Runtime) start(self *threading.Object, parent *Thread) {
	t, code := r.add(self), self.Code
	self.Code, t.awaited = nil, parent.isAwaited() // the object may be kept long after the code has run
	r.running.Add(1)
	r.lanes.enter(t)
	if r.turns.seeded {
		t.op, t.pending = threading.Op{Verb: threading.Call}, true
		go t.run(code, true)
		return
	}
	r.findings.Unrepeatable = true
	r.mu.Unlock()
	grant := osthread.Start(code.Placement(), func() { t.run(code, false) })
	r.mu.Lock()
	for _, refusal := range grant.Refusals {
		r.notify(fmt.Sprintf("thread %s: %s", self, refusal))
	}
}

func (r *Runtime) notify(text string) {
	const mostNotices = 100
	if notices := r.findings.notices; len(notices) < mostNotices && !slices.Contains(notices, text) {
		r.findings.notices = append(notices, text)
	}
}

// Findings returns the counts so far. It is safe to call concurrently.
func (r *Runtime) Findings() Findings {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.findings
}

// Inherit carries on the counts of the script that this one replaces.
func (r *Runtime) Inherit(old Findings) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.findings.DataRaces, r.findings.Deadlocks = old.DataRaces, old.Deadlocks
}

// Notices returns the reports that have come since the last call.
func (r *Runtime) Notices() (notices []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	notices, r.findings.notices = r.findings.notices, nil
	return notices
}

// Failure returns the first error of any thread, which has stopped them all.
func (r *Runtime) Failure() error {
	if !r.stopped.Load() {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failure
}

// Stopped reports whether the threads must end. It is safe to call concurrently.
func (r *Runtime) Stopped() bool { return r.stopped.Load() }

func (r *Runtime) stop(failure error) {
	if !r.stopped.Swap(true) {
		r.failure = failure
	}
	for _, t := range r.threads {
		t.nudge()
	}
}

// Stop ends all threads, wherever they wait, and returns when they have gone. Twice is harmless.
func (r *Runtime) Stop() {
	r.mu.Lock()
	r.stop(nil)
	r.mu.Unlock()
	r.world.lendFor(r.running.Wait)
}

// OwnerIsAlone reports whether nothing that the owner does next can race, as it has seen every thread end.
func (r *Runtime) OwnerIsAlone() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.detector.Precedes(r.Owner.self)
}
