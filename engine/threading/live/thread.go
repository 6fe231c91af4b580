package live

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"rubble/engine/threading"
	"rubble/engine/worker/osthread"
)

// Thread is the threading.Scheduler of one thread.
type Thread struct {
	// Watch, which may be nil, is the thread's timekeeper.
	Watch Watch

	runtime *Runtime
	self    *threading.Object
	wake    chan struct{}

	op         threading.Op
	pending    bool    // it waits for op to happen
	until      float64 // when a sleep ends
	awaited    bool    // the frame waits for it: see Settle
	reported   bool    // as deadlocked
	begun      bool    // it has asked for an operation
	lane       *lane   // nil for the owner
	spin       spin
	lastWait   wait
	lastReason string
	logged     int // the number of its last step in the log
}

// Watch keeps a thread under a time limit.
type Watch interface {
	// Wait runs work, in which the thread waits for another.
	Wait(work func())
	// Rest says that the thread has waited from one frame into another, or spins, so its time starts afresh.
	Rest()
	// MustStop reports whether the thread has been interrupted, or has passed a limit.
	MustStop() bool
	// Instructions returns how many the thread has run since its last step.
	Instructions() int
}

// Make implements threading.Scheduler.
func (t *Thread) Make(o *threading.Object) (*threading.Object, error) {
	r := t.runtime
	r.mu.Lock()
	defer r.mu.Unlock()
	r.home.Adopt(o)
	r.namesakes.number(o)
	return o, r.census.add(o)
}

// Do implements threading.Scheduler. The owner gets a deadlock or a thread's failure as an error.
func (t *Thread) Do(op threading.Op) (threading.Value, error) {
	r := t.runtime
	if t == r.Owner {
		r.world.share()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	t.op, t.pending, t.begun = op, true, true
	if op.Verb == threading.Sleep {
		t.until = r.frame.time + float64(op.Value.(threading.Number))
	}
	if r.hand.held && t == r.Owner && r.ownerNeedsOthers() {
		r.wakeReady(false)
	}
	r.pass()
	err := t.await()
	t.pending = false
	if err != nil {
		threading.Abandon(cells{}, t.self, &op)
		return nil, err
	}
	return t.apply(&op)
}

// DoAlone is Do for an operation that never waits, at a moment when no other thread may have the world or a turn.
func (t *Thread) DoAlone(op threading.Op) (threading.Value, error) {
	t.runtime.mu.Lock()
	defer t.runtime.mu.Unlock()
	return t.apply(&op)
}

// await returns when the pending operation may happen.
func (t *Thread) await() error {
	r := t.runtime
	blocked, began := !t.ready(), r.frame.number
	for {
		switch {
		case r.stopped.Load():
			return threading.ErrStopped
		case t.ready() && r.mayGo(t):
			t.markWork()
			if blocked && r.frame.number != began && t.Watch != nil {
				t.Watch.Rest()
			}
			return nil
		case t == r.Owner && r.ownerIsStuck():
			return r.deadlockOfOwner()
		case t == r.Owner && t.Watch != nil && t.Watch.MustStop():
			r.recallTurn()
			return threading.ErrStopped
		}
		r.review(t)
		t.markWait()
		t.park(pollOwner)
		if r.hand.held && t != r.Owner && t.Watch != nil {
			t.Watch.Rest()
		}
	}
}

func (t *Thread) ready() bool {
	if t.op.Verb == threading.Sleep {
		const rounding = 1e-12
		return t.runtime.frame.time >= t.until*(1-rounding)
	}
	return threading.Ready(cells{}, t.self, &t.op)
}

func (t *Thread) blocked() bool { return t.pending && !t.ready() }

func (t *Thread) apply(op *threading.Op) (threading.Value, error) {
	r := t.runtime
	if op.Object != nil && op.Object.Home != &r.home {
		return threading.Misuse(op.Object.Name + " was made under explore, and cannot be used outside it"), nil
	}
	if op.Verb == threading.Start && len(r.threads) > threading.MostThreads {
		return nil, LimitError(fmt.Sprintf("thread limit: a script may have %d threads at one time", threading.MostThreads))
	}
	choice := 0
	if choices := threading.Choices(cells{}, op); choices > 1 {
		choice = r.turns.random.IntN(choices)
		if t == r.hand.chosen {
			choice = r.hand.way % choices
		}
	}
	if t == r.hand.chosen {
		r.hand.chosen = nil
	}
	step := threading.Apply(cells{}, t.self, op, choice)
	t.note(&step)
	for _, race := range r.detector.Note(&step) {
		r.findings.DataRaces++
		r.notify(new(threading.Names).Race(race))
	}
	if op.Verb == threading.Start {
		r.start(op.Object, t)
	} else if !op.OnField() {
		r.wakeReady(t.isAwaited())
	}
	return step.Result, r.census.note(op)
}

func (r *Runtime) wakeReady(awaited bool) {
	for _, t := range r.threads {
		if t.pending {
			t.markWait()
		}
		if !r.turns.seeded && t.pending && t.ready() {
			t.awaited = t.awaited || awaited
			t.nudge()
		}
	}
}

func (t *Thread) nudge() {
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// pollOwner is how often a waiting owner looks whether it has been interrupted.
const pollOwner = 10 * time.Millisecond

// park lets go of mu until the thread is nudged. The owner lends the world meanwhile, and waits only so long.
func (t *Thread) park(longest time.Duration) {
	r := t.runtime
	if t == r.Owner && (!t.pending || t.blocked()) {
		r.lanes.MarkIdle(true)
		defer r.lanes.MarkIdle(false)
	}
	r.mu.Unlock()
	defer r.mu.Lock()
	t.waitIn(func() {
		if t != r.Owner {
			<-t.wake
			return
		}
		r.world.lendFor(func() {
			select {
			case <-t.wake:
			case <-time.After(longest):
			}
		})
	})
}

func (t *Thread) waitIn(work func()) {
	if t.Watch == nil {
		work()
	} else {
		t.Watch.Wait(work)
	}
}

func (t *Thread) run(code threading.Code, awaitsTurn bool) {
	r := t.runtime
	defer r.running.Done()
	var results threading.Value
	var err error
	r.mu.Lock()
	if awaitsTurn {
		err, t.pending = t.await(), false
	} else {
		t.lane.runOn(osthread.ID())
		t.markWork()
	}
	r.mu.Unlock()
	if err == nil {
		results, err = code.Load(t.self, t).Run()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.threads = slices.DeleteFunc(r.threads, func(other *Thread) bool { return other == t })
	if err == nil {
		_, err = t.apply(&threading.Op{Verb: threading.Exit, Object: t.self, Value: results})
	}
	if err != nil && !errors.Is(err, threading.ErrStopped) {
		r.stop(err)
	}
	r.lanes.leave(t, err)
	r.pass()
	r.review(nil)
}
