package worker

import (
	"fmt"
	"sync"
	"sync/atomic"

	"rubble/engine/worker/lab"
	"rubble/engine/worker/osthread"
)

// Team is a worker and its helpers, threads of the same priority that share the blocks of a pass.
// Only the pass may call Run and Share; Stopped and Count are safe to call from any block.
type Team struct {
	role      *Role
	fault     Fault
	threads   []*lab.Thread  // the worker's own, then the helpers
	wake      []*polledEvent // one for each helper
	queue     atomic.Pointer[blockQueue]
	finished  *polledEvent
	inPass    atomic.Bool // a pass is under way, so waits will be short and are worth polling for
	dismissed atomic.Bool
	gone      sync.WaitGroup
}

// A team may start one in shareOfRoom of the threads that the OS still allows. That is 2 teams, times 2 because a team
// and its replacement overlap, times 2 because Go's collector may start as many threads again.
const shareOfRoom = 8

// newTeam starts the helpers. It returns a message for each thing that the OS refused, such as a priority.
func newTeam(role *Role, leader *lab.Thread, stop *atomic.Bool, options Options) (t *Team, refusals []string) {
	t = &Team{role: role, fault: options.Fault, threads: []*lab.Thread{leader}, finished: newPolledEvent(options.Spin)}
	size := min(options.Threads, max(1, osthread.Room()/shareOfRoom))
	if size < options.Threads {
		refusals = append(refusals, fmt.Sprintf(
			"workers = %d was refused (the limits on this process's memory or threads leave no room; see ulimit -a), so %d share a pass",
			options.Threads, size))
	}
	for number := 1; number < size; number++ {
		wake, thread := newPolledEvent(options.Spin), role.lab.NewThread(role.track(number), stop, nil)
		t.wake, t.threads = append(t.wake, wake), append(t.threads, thread)
		t.gone.Add(1)
		granted := osthread.Start(options.Placement.ForHelper(number), func() {
			defer t.gone.Done()
			t.help(number, wake)
		})
		refusals = append(refusals, granted.Refusals...)
	}
	return t, refusals
}

// Leader returns the thread that runs the pass.
func (t *Team) Leader() *lab.Thread { return t.threads[0] }

// Stopped reports whether the worker has been told to stop. A long pass asks between its blocks.
func (t *Team) Stopped() bool { return t.Leader().Stopped() }

// Count adds a block's number of items, such as pair tests, to the total of the pass.
func (t *Team) Count(block, items int) {
	counter := t.role.counted.of(t.role.RanOn(block), t.fault)
	if t.fault == FalseSharing || t.fault == PaddedCounters {
		countOneByOne(counter, items)
		return
	}
	counter.Add(uint64(items))
}

// Run is Share for a job that need not know its thread.
func (t *Team) Run(blocks int, job func(block int)) {
	t.Share(blocks, func(_ *lab.Thread, block int) { job(block) })
}

// Share calls job once for each block and returns when all are done. A thread that is free takes blocks from the
// others, so that uneven blocks even out. A worker that is stepped by hand works alone.
func (t *Team) Share(blocks int, job func(thread *lab.Thread, block int)) {
	leader := t.Leader()
	if blocks <= 1 || len(t.wake) == 0 || leader.Paused() {
		for block := range blocks {
			t.noteRun(0, block)
			job(leader, block)
		}
		return
	}
	helpers := t.wake[:min(len(t.wake), blocks-1)]
	queue := newBlockQueue(blocks, 1+len(helpers), job)
	t.finished.Reset()
	t.queue.Store(queue)
	for _, helper := range helpers {
		helper.Set()
	}
	t.work(queue, 0)
	leader.Mark(lab.Waiting)
	t.finished.waitEagerly(leader, &t.inPass)
	leader.Mark(lab.Running)
}

// work takes blocks from the queue until none is left. Number says which of the team's threads is calling.
func (t *Team) work(queue *blockQueue, number int) {
	thread, done := t.threads[number], int64(0)
	for block := range queue.takenBy(number, t.fault == StaticSplit) {
		t.noteRun(number, block)
		thread.CatchPanic(func() { queue.job(thread, block) })
		done++
	}
	if done > 0 && queue.left.Add(-done) == 0 {
		t.finished.Set()
	}
}

func (t *Team) noteRun(number, block int) {
	if ranOn := &t.role.ranOn[block%len(t.role.ranOn)]; ranOn.Load() != uint32(number) {
		ranOn.Store(uint32(number))
	}
}

// help is a helper's loop. It resets its event before the work, not after it as a worker does, so it loses no signal.
func (t *Team) help(number int, wake *polledEvent) {
	// A helper of the replaced worker may still be writing this track. It has ended by the time of the first signal.
	wake.Wait(nil)
	thread := t.threads[number]
	defer thread.Enter()()
	for {
		wake.Reset()
		if t.dismissed.Load() {
			return
		}
		thread.Mark(lab.Running)
		t.work(t.queue.Load(), number)
		thread.Mark(lab.Waiting)
		wake.waitEagerly(thread, &t.inPass)
	}
}

func (t *Team) dismiss() {
	t.dismissed.Store(true)
	for _, helper := range t.wake {
		helper.Set()
	}
	t.gone.Wait()
}
