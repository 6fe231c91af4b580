package worker

import (
	"iter"
	"sync/atomic"

	"rubble/engine/worker/lab"
)

// blockQueue is the work of one call of Share. The leader waits for the blocks, not for the helpers,
// so a helper that wakes too late to get a block does not delay the pass.
//
// Each thread begins on a share of its own. That is the same part of the world in every phase, so its bodies are still
// in the thread's cache. A thread that is done steals from the ends of the other shares.
type blockQueue struct {
	job    func(thread *lab.Thread, block int)
	shares []share // by thread
	left   atomic.Int64
}

// share is the blocks of one thread that nobody has taken: the first in the upper half, and the end in the lower.
type share struct{ paddedCounter }

func newBlockQueue(blocks, threads int, job func(*lab.Thread, int)) *blockQueue {
	q := &blockQueue{job: job, shares: make([]share, threads)}
	for number := range threads {
		q.shares[number].Store(uint64(blocks*number/threads)<<32 | uint64(blocks*(number+1)/threads))
	}
	q.left.Store(int64(blocks))
	return q
}

// takenBy yields the blocks of a thread, each as it takes it. Equal numbers of blocks are not equal work, so a thread
// that may not steal can only wait once it is done.
func (q *blockQueue) takenBy(thread int, steals bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range q.shares {
			owner := (thread + i) % len(q.shares)
			for owner == thread || steals {
				block, found := q.shares[owner].take(owner == thread)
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
