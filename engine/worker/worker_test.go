package worker

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"rubble/engine/worker/lab"
	"rubble/engine/worker/osthread"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var anywhere = osthread.Placement{CPU: -1}

func waitUntil(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); runtime.Gosched() {
		if time.Since(start) > time.Minute {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func started(t *testing.T, options Options, pass func(*Team)) (*Worker, *Role) {
	t.Helper()
	role := NewRole(lab.New(), "test")
	w := New(role, options, pass)
	w.Start(nil)
	t.Cleanup(func() {
		w.Stop()
		w.Join()
	})
	return w, role
}

func TestThrottleSignalsEverySixthFrame(t *testing.T) {
	var throttle Throttle
	var due []int
	for frame := 1; frame <= 20; frame++ {
		if throttle.Due(5) {
			due = append(due, frame)
		}
	}
	if !slices.Equal(due, []int{6, 12, 18}) || !throttle.Due(1) {
		t.Errorf("due in frames %v, or not at once when skip is lowered", due)
	}
}

func TestSignalDuringAPassIsLost(t *testing.T) {
	entered, release := make(chan struct{}), make(chan struct{})
	w, role := started(t, Options{Placement: anywhere}, func(*Team) {
		entered <- struct{}{}
		<-release
	})
	w.Start(nil) // does nothing
	w.Signal()
	<-entered
	w.Signal()
	w.Signal()
	close(release)
	w.done.Wait(nil)
	signals, passes, lost := role.Signals.Load(), role.Passes.Load(), role.Lost.Load()
	if signals != 3 || passes != 1 || lost != 2 || w.wake.set.Load() {
		t.Errorf("%d signals, %d passes, %d lost, and the event is set: %v", signals, passes, lost, w.wake.set.Load())
	}
}

func TestRunPassLosesNoSignal(t *testing.T) {
	for _, spin := range []time.Duration{0, 50 * time.Microsecond} {
		passes := 0
		w, _ := started(t, Options{Placement: anywhere, Spin: spin}, func(*Team) { passes++ })
		for range 1000 {
			w.RunPass()
		}
		if passes != 1000 {
			t.Errorf("%d passes of 1000", passes)
		}
	}
}

func TestTenThousandStartsAndStops(t *testing.T) {
	role := NewRole(lab.New(), "test")
	for cycle := range 10_000 {
		before := role.Passes.Load()
		w := New(role, Options{Placement: anywhere, Threads: 1 + cycle%16/15}, func(*Team) {})
		w.Start(nil)
		// Stop then comes before, during or just after the pass.
		signals := cycle % 3
		for range signals {
			w.Signal()
		}
		for range cycle % 7 {
			osthread.Yield()
		}
		w.Stop()
		w.Join()
		if passes := role.Passes.Load() - before; passes > uint64(signals) {
			t.Fatalf("%d passes from %d signals", passes, signals)
		}
	}
	if hung, latest := role.lab.Deadlocks(); hung > 0 {
		t.Errorf("the watchdog had to mend %d joins: %s", hung, latest)
	}
}

func TestReplacementWaitsSoThatTheMainLoopNeedNot(t *testing.T) {
	entered, release := make(chan struct{}), make(chan struct{})
	var oldEnded, overlapped atomic.Bool
	old, role := started(t, Options{Placement: anywhere}, func(*Team) {
		close(entered)
		<-release
		oldEnded.Store(true)
	})
	old.Signal()
	<-entered
	next := New(role, Options{Placement: anywhere}, func(*Team) { overlapped.Store(!oldEnded.Load()) })
	next.Start(old)
	next.Signal()
	close(release)
	next.done.Wait(nil)
	next.Stop()
	next.Join()
	if passes := role.Passes.Load(); overlapped.Load() || passes != 1 {
		t.Errorf("the passes overlapped: %v; %d were counted, want only the new worker's", overlapped.Load(), passes)
	}
}

func TestTeamRunsEachBlockOnceOnAllItsThreads(t *testing.T) {
	const threads = 3
	var runs [500]int
	w, _ := started(t, Options{Placement: anywhere, Threads: threads}, func(team *Team) {
		// These blocks end only if all run at once.
		var arrived atomic.Int32
		team.Run(threads, func(int) {
			arrived.Add(1)
			waitUntil(t, "every thread has a block", func() bool { return arrived.Load() == threads })
		})
		for blocks := range len(runs) + 1 {
			team.Run(blocks, func(block int) { runs[block]++ })
		}
	})
	w.RunPass()
	for block, count := range runs {
		if count != len(runs)-block {
			t.Fatalf("block %d ran %d times, want %d", block, count, len(runs)-block)
		}
	}
}
