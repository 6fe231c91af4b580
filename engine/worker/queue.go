package worker

import (
	"iter"
	"sync/atomic"

	"rubble/engine/worker/lab"
	"rubble/engine/worker/osthread"
)

// blockQueue is the work of one call of Share. The leader waits for the blocks, not for the helpers,
// so a helper that wakes too late to get a block does not delay the pass.
//
// Each thread begins on a share of its own, which it chooses by its core. A core then has the same part of the world in
// every phase and for both workers, and finds it in its cache. A thread that is done steals from the ends of the others.
type blockQueue struct {
	job    func(thread *lab.Thread, block int)
	shares []share // by thread
	left   atomic.Int64
}

// share is the blocks of one thread that nobody has taken: the first in the upper half, and the end in the lower.
type share struct {
	claimed atomic.Bool
	paddedCounter
}

func newBlockQueue(blocks, threads int, job func(*lab.Thread, int)) *blockQueue {
	q := &blockQueue{job: job, shares: make([]share, threads)}
	for number := range threads {
		q.shares[number].Store(uint64(blocks*number/threads)<<32 | uint64(blocks*(number+1)/threads))
	}
	q.left.Store(int64(blocks))
	return q
}

// claim returns a share for a thread to begin on, or -1 if all have one.
func (q *blockQueue) claim(thread int) int {
	wanted, known := osthread.Core()
	if !known {
		wanted = thread
	}
	for i := range q.shares {
		if own := (wanted + i) % len(q.shares); !q.shares[own].claimed.Swap(true) {
			return own
		}
	}
	return -1
}

// takenBy yields the blocks of a thread, each as it takes it. Under a static split a thread has the share of its number
// and no more. Equal numbers of blocks are not equal work, so one that is done early can then only wait.
func (q *blockQueue) takenBy(thread int, static bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		own := thread
		if !static {
			own = q.claim(thread)
		}
		for i := range q.shares {
			from := (max(own, 0) + i) % len(q.shares)
			for from == own || !static {
				block, found := q.shares[from].take(from == own)
				if !found {
					break
				}
				if !yield(block) {
					return
				}
			}
		}
	}
}

// take returns the share's first block to its owner, and the last to a thief.
func (s *share) take(isOwner bool) (block int, found bool) {
	for {
		rest := s.Load()
		first, end := uint32(rest>>32), uint32(rest)
		switch {
		case first == end:
			return 0, false
		case isOwner && s.CompareAndSwap(rest, rest+1<<32):
			return int(first), true
		case !isOwner && s.CompareAndSwap(rest, rest-1):
			return int(end - 1), true
		}
	}
}
