package live

import (
	"math/rand/v2"

	"rubble/engine/threading"
)

// Under the seeded schedule, the threads get this many steps after each frame. A stretch of work counts as many.
const stepsPerFrame, stepsPerCompute = 20_000, 5_000

// turns is the state of the seeded schedule, under which only one thread runs.
type turns struct {
	seeded    bool
	random    *rand.Rand
	holder    *Thread
	allowance int // steps left, while the owner waits for no operation
	ready     []*Thread
}

// pass draws the thread that goes next. The turn goes back to the owner when there is none.
func (r *Runtime) pass() {
	turns := &r.turns
	if !turns.seeded {
		return
	}
	turns.holder, turns.ready = r.Owner, turns.ready[:0]
	for _, t := range r.threads {
		if t.pending && t.ready() && !r.holds(t) {
			turns.ready = append(turns.ready, t)
		}
	}
	mayRun := r.Owner.pending && !r.isCaught(r.Owner) || turns.allowance > 0
	if len(turns.ready) > 0 && mayRun {
		turns.holder = turns.ready[turns.random.IntN(len(turns.ready))]
		turns.allowance--
		if turns.holder.op.Verb == threading.Compute {
			turns.allowance -= stepsPerCompute
		}
	}
	turns.holder.nudge()
}

// recallTurn waits until the owner, which has no more use for its operation, has the turn.
func (r *Runtime) recallTurn() {
	r.Owner.pending = false
	for r.turns.seeded && r.turns.holder != r.Owner && !r.stopped.Load() {
		r.Owner.park(pollOwner)
	}
}
