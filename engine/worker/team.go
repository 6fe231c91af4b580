package worker

import (
	"sync"
	"sync/atomic"
	"time"
)

// Team is a worker and its helpers, threads of the same priority that share the blocks of a pass.
// Only the pass may call Run; Stopped is safe to call from any block.
type Team struct {
	stop      *atomic.Bool
	spin      time.Duration
	helpers   []*Event
	shift     atomic.Pointer[shift]
	finished  *Event
	dismissed atomic.Bool
	gone      sync.WaitGroup
}

// shift is one call of Run. A helper that wakes late finds nothing left in it, and holds nobody up.
type shift struct {
	job        func(block int)
	blocks     int64
	next, left atomic.Int64
}

func newTeam(options Options, stop *atomic.Bool) *Team {
	team := &Team{stop: stop, spin: options.Spin, finished: NewEvent()}
	for k := 1; k < options.Threads; k++ {
		wake := NewEvent()
		team.helpers = append(team.helpers, wake)
		team.gone.Add(1)
		startThread(options.Placement.forHelper(k), func() {
			defer team.gone.Done()
			team.help(wake)
		})
	}
	return team
}

// Stopped reports whether the worker has been told to stop. A long pass asks between its chunks.
func (t *Team) Stopped() bool { return t.stop.Load() }

// Run calls job once for each block and returns when all are done. Each thread takes the next block as it becomes
// free, so that uneven blocks even out.
func (t *Team) Run(blocks int, job func(block int)) {
	if blocks <= 1 || len(t.helpers) == 0 {
		for block := range blocks {
			job(block)
		}
		return
	}
	current := &shift{job: job, blocks: int64(blocks)}
	current.left.Store(current.blocks)
	t.finished.Reset()
	t.shift.Store(current)
	for _, helper := range t.helpers[:min(len(t.helpers), blocks-1)] {
		helper.Set()
	}
	t.work(current)
	t.finished.Wait(t.spin)
}

func (t *Team) work(current *shift) {
	for block := current.next.Add(1) - 1; block < current.blocks; block = current.next.Add(1) - 1 {
		current.job(int(block))
		if current.left.Add(-1) == 0 {
			t.finished.Set()
		}
	}
}

// help resets its event before the work, not after it as a worker does, so a helper loses no signal.
func (t *Team) help(wake *Event) {
	for {
		wake.Wait(t.spin)
		wake.Reset()
		if t.dismissed.Load() {
			return
		}
		t.work(t.shift.Load())
	}
}

func (t *Team) dismiss() {
	t.dismissed.Store(true)
	for _, helper := range t.helpers {
		helper.Set()
	}
	t.gone.Wait()
}
