//go:build !amd64

package physics

import "unsafe"

const haveVectors = false

func prefetch(_, _, _ unsafe.Pointer) {}

func prefetchTracks(*track, []int32, []pair) {}

func overlappingVector(_, _, _, _ *float32, _ int32, _ []run, _ *int32) int {
	panic("physics: no vector kernels on this processor")
}

func filterVector(*track, []pair, *[3]float32, bool, *int32) int {
	panic("physics: no vector kernels on this processor")
}
