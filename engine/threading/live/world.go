package live

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"rubble/engine/threading"
)

// loan is the right to use the world. The owner holds it, except while it lends it.
type loan struct {
	sync.Mutex
	wanted atomic.Int32
	asked  atomic.Bool   // since the last frame
	frames atomic.Uint64 // that have lent it
}

func (l *loan) lendFor(work func()) {
	l.Unlock()
	defer l.Lock()
	work()
}

// share lets in the threads that wait, so that an owner which spins does not keep them out for ever.
func (l *loan) share() {
	if l.wanted.Load() > 0 {
		l.lendFor(runtime.Gosched)
	}
}

// InWorld runs work while no other thread, the owner included, uses the world.
func (t *Thread) InWorld(work func()) error {
	world := &t.runtime.world
	began := world.frames.Load()
	world.asked.Store(true)
	world.wanted.Add(1)
	if !world.TryLock() {
		t.waitForWorld(func() { t.waitIn(world.Lock) })
	}
	world.wanted.Add(-1)
	defer world.Unlock()
	if t.runtime.stopped.Load() {
		return threading.ErrStopped
	}
	if world.frames.Load() != began && t.Watch != nil {
		t.Watch.Rest()
	}
	work()
	return nil
}

// How long a frame waits for the threads that it has started or woken, and for the others that want the world.
const awaitedShare, worldShare = 50 * time.Millisecond, 4 * time.Millisecond

type frame struct {
	number   uint64
	time     float64 // in the world, since the runtime was made
	settling bool
	patience time.Duration // how long to wait for the threads that are awaited
}

func (t *Thread) isAwaited() bool { return t.awaited || t == t.runtime.Owner }

// Settle lets world time pass, and lends the world until the threads wait again or have had their share.
// Without it, a fast run would be over before a thread had woken. It returns Failure.
func (r *Runtime) Settle(elapsed float64) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.frame.number++
	r.frame.time += elapsed
	r.world.frames.Add(1)
	r.Owner.spin = spin{}
	return r.letRun(awaitedShare)
}

// letRun lets the threads run, and waits at most so long for those that are awaited. It returns Failure.
func (r *Runtime) letRun(patience time.Duration) error {
	r.frame.patience = patience
	switch {
	case len(r.threads) == 1:
	case r.turns.seeded:
		r.wakeReady(false)
		r.turns.allowance = stepsPerFrame
		r.pass()
		r.recallTurn()
		r.turns.allowance = 0
	default:
		r.settle()
	}
	return r.failure
}

func (r *Runtime) settle() {
	for _, t := range r.threads {
		t.awaited = t.awaited || t.pending && t.op.Verb == threading.Sleep
	}
	r.wakeReady(false)
	r.frame.settling = true
	for began := time.Now(); !r.stopped.Load(); {
		left := r.share() - time.Since(began)
		if left <= 0 {
			break
		}
		r.Owner.park(left)
	}
	r.frame.settling = false
	r.world.asked.Store(false)
	for _, t := range r.threads {
		t.awaited = false
	}
}

// share returns how long the frame owes the threads that are running.
func (r *Runtime) share() time.Duration {
	others := r.threads[1:]
	switch {
	case slices.ContainsFunc(others, func(t *Thread) bool { return t.awaited && !t.stands() }):
		return r.frame.patience
	case !r.world.asked.Load() && r.world.wanted.Load() == 0:
	case slices.ContainsFunc(others, func(t *Thread) bool { return !t.stands() }):
		return worldShare
	}
	return 0
}
