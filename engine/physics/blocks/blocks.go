// Package blocks cuts work on rows into blocks for a team of threads, and reuses the slices that such work fills.
package blocks

import "slices"

// Team runs job once for each block from 0 to blocks-1, on any threads, and returns when all are done.
// Blocks at the same share of the way tend to run on the same thread, which then has their memory in its cache.
type Team interface {
	Run(blocks int, job func(block int))
	// Count is called from a block with the number of pairs that it has tested.
	Count(block, pairs int)
}

// Alone is the team of the calling goroutine alone.
type Alone struct{}

// Run runs the blocks in order.
func (Alone) Run(blocks int, job func(block int)) {
	for block := range blocks {
		job(block)
	}
}

// Count counts nothing.
func (Alone) Count(int, int) {}

// Rows is the size of a block: small enough to balance a team, and to keep a kernel call, which cannot be preempted, short.
const Rows = 1024

// Of returns how many blocks of a size hold count items.
func Of(count, size int) int { return (count + size - 1) / size }

// Over runs job on each block of count rows.
func Over(team Team, count int, job func(block int, from, to int32)) {
	team.Run(Of(count, Rows), func(block int) {
		job(block, int32(block*Rows), int32(min((block+1)*Rows, count)))
	})
}

// Copy has the team copy some values, into the memory of an old slice if they fit.
func Copy[T any](team Team, values, old []T) []T {
	copied := Resized(old, len(values))
	Over(team, len(values), func(_ int, from, to int32) { copy(copied[from:to], values[from:to]) })
	return copied
}

// Resized returns a slice of length n that keeps what the old one held, up to its capacity.
func Resized[T any](old []T, n int) []T {
	if n <= cap(old) {
		return old[:n]
	}
	return slices.Grow(old[:cap(old)], n-cap(old))[:n]
}

// RoomFor returns an empty slice with room for n values: the old one, or a new one with a little to spare.
func RoomFor[T any](old []T, n int) []T {
	if n > cap(old) {
		return make([]T, 0, n+n/8)
	}
	return old[:0]
}
