package worker

import (
	"math"
	"sync/atomic"
	"time"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// This file holds defects, each the twin of a correct function elsewhere in the package. Nothing here runs unless
// Options.Fault asks for it.

// Dawdle stands for the OS taking the core away at the worst moment. It makes a rare interleaving common, and adds none.
// It lasts longer than a frame, so that the other threads get their turn.
const Dawdle = 20 * time.Millisecond

// stopSignallingFirst is Stop with its two lines swapped. The worker wakes, finds no flag, and sleeps again for good.
func (w *Worker) stopSignallingFirst() {
	w.wake.Set()
	for start := time.Now(); !w.sleepsUnsignalled() && time.Since(start) < Dawdle; {
		time.Sleep(Dawdle / 100)
	}
	w.stop.Store(true)
}

// loopCheckingBeforeReset is loop with the stop flag read too early. The reset wipes out the signal of a Stop that
// comes in between, and the worker sleeps for good.
func (w *Worker) loopCheckingBeforeReset(team *Team) {
	for {
		w.waitAndPass(team)

		w.thread.At(frame.PointCheckStop, 0, 0)
		if w.stop.Load() {
			return
		}
		// A main loop that waits for each pass cannot call Stop here, so there is nothing to widen.
		if w.options.Spin == 0 && !w.thread.Held() {
			time.Sleep(Dawdle)
		}

		w.thread.At(frame.PointReset, 0, 0)
		w.wake.Reset()
		w.done.Set()
	}
}

// withIdleFault makes the threads of spin_wait poll their events for ever, and never sleep.
func withIdleFault(options Options) Options {
	if options.Fault == world.SpinWait {
		options.Spin = math.MaxInt64
	}
	return options
}

// workOwnShare is work with the blocks dealt out beforehand. Equal numbers of blocks are not equal work, and whoever
// is done first can only wait.
func (t *Team) workOwnShare(current *shift, thread *Thread) {
	threads := int64(len(current.claimed))
	if int64(thread.number) >= threads || current.claimed[thread.number].Swap(true) {
		return
	}
	for block := current.blocks * int64(thread.number) / threads; block < current.blocks*int64(thread.number+1)/threads; block++ {
		t.do(current, thread, block)
	}
}

// countersPerLine is how many counters fill a cache line.
const countersPerLine = 8

// countOneByOne is Count as if each test added to the block's counter as it went. Blocks that run at the same time have
// different counters, but those lie in one cache line, which the cores must pass back and forth for every addition.
func countOneByOne(counter *atomic.Uint64, items int) {
	for range items {
		counter.Add(1)
	}
}
