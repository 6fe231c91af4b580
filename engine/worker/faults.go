package worker

import (
	"math"
	"sync/atomic"
	"time"

	"rubble/engine/worker/osthread"
)

// Fault is a defect to teach from. Each is the twin of a correct function elsewhere in the package, and nothing in this
// file runs unless Options.Fault names it. Any other name changes nothing here.
type Fault string

// The faults.
const (
	SignalFirst      Fault = "signal_first"
	CheckBeforeReset Fault = "check_before_reset"
	SpinWait         Fault = "spin_wait"
	StaticSplit      Fault = "static_split"
	FalseSharing     Fault = "false_sharing"
	PaddedCounters   Fault = "padded_counters"
)

// Preemption is a pause that stands for the OS taking the core away at the worst moment. It makes a rare interleaving
// common, and adds none. It lasts longer than a frame, so that the other threads get their turn.
const Preemption = 20 * time.Millisecond

// stopSignallingFirst is Stop with its two lines swapped. The worker wakes, finds no flag, and sleeps again for good.
func (w *Worker) stopSignallingFirst() {
	w.wake.Set()
	for start := osthread.Now(); !w.sleepsUnsignalled() && osthread.Now()-start < Preemption; {
		time.Sleep(Preemption / 100)
	}
	w.stop.Store(true)
}

// loopCheckingBeforeReset is loop with the stop flag read too early. The reset wipes out the signal of a Stop that
// comes in between, and the worker sleeps for good.
func (w *Worker) loopCheckingBeforeReset() {
	for {
		w.waitForSignal()
		w.doPass()

		w.thread.At(PointCheckStop, 0, 0)
		if w.stop.Load() {
			return
		}
		// A main loop that waits for each pass cannot call Stop here, so a pause would show nothing.
		if w.options.Spin == 0 && !w.thread.Paused() {
			time.Sleep(Preemption)
		}

		w.thread.At(PointReset, 0, 0)
		w.wake.Reset()
		w.done.Set()
	}
}

// withIdleFault makes the threads of SpinWait poll their events for ever, and never sleep.
func withIdleFault(options Options) Options {
	if options.Fault == SpinWait {
		options.Spin = math.MaxInt64
	}
	return options
}

// countersPerLine is how many counters fill a cache line.
const countersPerLine = 8

// paddedCounter fills two cache lines, as some processors fetch them in pairs.
type paddedCounter struct {
	atomic.Uint64
	_ [2*countersPerLine - 1]uint64
}

// counters has one of each kind for each of the first threads. Go aligns an object of this size to a cache line.
type counters struct {
	packed [countersPerLine]atomic.Uint64
	padded [countersPerLine]paddedCounter
}

func (c *counters) of(thread int, fault Fault) *atomic.Uint64 {
	if fault == PaddedCounters {
		return &c.padded[thread%countersPerLine].Uint64
	}
	return &c.packed[thread%countersPerLine]
}

// take returns their sum, and clears them.
func (c *counters) take() (sum uint64) {
	for i := range countersPerLine {
		for _, counter := range [...]*atomic.Uint64{&c.packed[i], &c.padded[i].Uint64} {
			if counter.Load() != 0 {
				sum += counter.Swap(0)
			}
		}
	}
	return sum
}

// countOneByOne is Count as if each test added to the thread's counter as it went. The threads have different counters,
// but unless those are padded they lie in one cache line, which the cores must pass back and forth for every addition.
func countOneByOne(counter *atomic.Uint64, items int) {
	for range items {
		counter.Add(1)
	}
}
