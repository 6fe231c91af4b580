package worker

import (
	"runtime"
	"sync/atomic"
	"testing"
	"time"
	"unsafe"

	"rubble/engine/worker/lab"
)

// False sharing takes two things: different threads' counters in one cache line, and an addition for every item.
func TestOnlyPaddingKeepsCountersInDifferentCacheLines(t *testing.T) {
	counted := NewRole(lab.New(), "rows").counted
	for fault, want := range map[Fault]int{FalseSharing: 1, PaddedCounters: countersPerLine} {
		lines := map[uintptr]bool{}
		for thread := range countersPerLine {
			lines[uintptr(unsafe.Pointer(counted.of(thread, fault)))/64] = true
		}
		if len(lines) != want {
			t.Errorf("under %s the counters at %p lie in %d cache lines; want %d", fault, counted, len(lines), want)
		}
	}
}

// Two threads may be at any two blocks, and would truly share a counter that went by the block.
func TestEachThreadHasACounterOfItsOwn(t *testing.T) {
	team := &Team{role: NewRole(lab.New(), "rows"), fault: PaddedCounters}
	for thread := range 2 {
		team.noteRun(thread, thread*countersPerLine)
		team.Count(thread*countersPerLine, 5)
		if got := team.role.counted.of(thread, PaddedCounters).Load(); got != 5 {
			t.Errorf("thread %d has counted %d; want 5", thread, got)
		}
	}
}

func TestBothKindsOfCounterAreAddedToItemByItem(t *testing.T) {
	const items = 100_000
	for _, fault := range []Fault{FalseSharing, PaddedCounters} {
		team := &Team{role: NewRole(lab.New(), "rows"), fault: fault}
		var seen atomic.Bool
		go func() {
			for !seen.Load() {
				team.Count(0, items)
			}
		}()
		for start := time.Now(); team.role.counted.of(0, fault).Load()%items == 0; runtime.Gosched() {
			if time.Since(start) > time.Minute {
				t.Errorf("under %s no count was ever seen half done", fault)
				break
			}
		}
		seen.Store(true)
	}
}
