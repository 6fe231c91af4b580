//go:build !amd64

package broad

import (
	"unsafe"

	"rubble/engine/world"
)

const haveVectors = false

const noKernels = "broad: no vector kernels on this processor"

func overlappingVector(_, _, _, _ *float32, _ int32, _ *int32, _ []run, _ *int32) int {
	panic(noKernels)
}

func filterVector(*track, []pair, *[3]float32, bool, *int32) int { panic(noKernels) }

func siftVector(*track, []pair, *[3]float32, bool, *int32) int { panic(noKernels) }

func surveyVector(*survey, *world.Motion, *sphere, *track, int, *int32) int { panic(noKernels) }

func prefetch(_, _, _ unsafe.Pointer) {}

func prefetchTracks(*track, []int32, []pair) {}
