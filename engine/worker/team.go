package worker

import (
	"sync"
	"sync/atomic"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// Team is a worker and its helpers, threads of the same priority that share the blocks of a pass.
// Only the pass may call Run and Share; Stopped and Count are safe to call from any block.
type Team struct {
	role      *Role
	leader    *Thread
	options   Options
	helpers   []*Event
	shift     atomic.Pointer[shift]
	finished  *Event
	inPass    atomic.Bool // the next shift, or the end of this one, is near
	dismissed atomic.Bool
	gone      sync.WaitGroup
}

// shift is one call of Share. A helper that wakes late finds nothing left in it, and holds nobody up.
type shift struct {
	job        func(thread *Thread, block int)
	blocks     int64
	next, left atomic.Int64
	claimed    []atomic.Bool // by thread; only under static_split
}

func newTeam(w *Worker) *Team {
	team := &Team{role: w.role, leader: w.thread, options: w.options, finished: NewEvent()}
	for k := 1; k < w.options.Threads; k++ {
		wake, thread := NewEvent(), w.role.newThread(k, &w.stop)
		team.helpers = append(team.helpers, wake)
		team.gone.Add(1)
		startThread(w.options.Placement.forHelper(k), func() {
			defer team.gone.Done()
			team.help(thread, wake)
		})
	}
	return team
}

// Leader returns the thread that runs the pass.
func (t *Team) Leader() *Thread { return t.leader }

// Stopped reports whether the worker has been told to stop. A long pass asks between its chunks.
func (t *Team) Stopped() bool { return t.leader.stop.Load() }

// Count adds what a block has counted, all at once, to the count of the pass.
func (t *Team) Count(block, items int) {
	counter := &t.role.counted[block%countersPerLine]
	if t.options.Fault == world.FalseSharing {
		countOneByOne(counter, items)
		return
	}
	counter.Add(uint64(items))
}

// Run is Share for a job that need not know its thread.
func (t *Team) Run(blocks int, job func(block int)) {
	t.Share(blocks, func(_ *Thread, block int) { job(block) })
}

// Share calls job once for each block and returns when all are done. Each thread takes the next block as it becomes
// free, so that uneven blocks even out. A worker that is stepped by hand works alone.
func (t *Team) Share(blocks int, job func(thread *Thread, block int)) {
	if blocks <= 1 || len(t.helpers) == 0 || t.leader.Held() {
		for block := range blocks {
			t.noteRun(t.leader, block)
			job(t.leader, block)
		}
		return
	}
	current, helpers := &shift{job: job, blocks: int64(blocks)}, t.helpers[:min(len(t.helpers), blocks-1)]
	if t.options.Fault == world.StaticSplit {
		current.claimed = make([]atomic.Bool, 1+len(helpers))
	}
	current.left.Store(current.blocks)
	t.finished.Reset()
	t.shift.Store(current)
	for _, helper := range helpers {
		helper.Set()
	}
	t.work(current, t.leader)
	t.leader.mark(frame.Waiting)
	t.finished.waitPolling(t.options.Spin, &t.inPass)
	t.leader.mark(frame.Running)
}

func (t *Team) work(current *shift, thread *Thread) {
	if current.claimed != nil {
		t.workOwnShare(current, thread)
		return
	}
	for block := current.next.Add(1) - 1; block < current.blocks; block = current.next.Add(1) - 1 {
		t.do(current, thread, block)
	}
}

func (t *Team) do(current *shift, thread *Thread, block int64) {
	t.noteRun(thread, int(block))
	thread.shielded(func() { current.job(thread, int(block)) })
	if current.left.Add(-1) == 0 {
		t.finished.Set()
	}
}

func (t *Team) noteRun(thread *Thread, block int) {
	if ranOn := &t.role.ranOn[block%len(t.role.ranOn)]; ranOn.Load() != uint32(thread.number) {
		ranOn.Store(uint32(thread.number))
	}
}

// help resets its event before the work, not after it as a worker does, so a helper loses no signal.
func (t *Team) help(thread *Thread, wake *Event) {
	// Until its first signal, the lane may still belong to a helper of the worker before.
	wake.Wait(t.options.Spin)
	defer thread.enter()()
	for {
		wake.Reset()
		if t.dismissed.Load() {
			return
		}
		thread.mark(frame.Running)
		t.work(t.shift.Load(), thread)
		thread.mark(frame.Waiting)
		wake.waitPolling(t.options.Spin, &t.inPass)
	}
}

func (t *Team) dismiss() {
	t.dismissed.Store(true)
	for _, helper := range t.helpers {
		helper.Set()
	}
	t.gone.Wait()
}
