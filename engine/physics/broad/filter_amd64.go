package broad

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"rubble/engine/world"
)

//go:generate go run -C ../kernelgen ./broad -out ../broad/kernels_amd64.s -pkg broad

// haveVectors is false under GODEBUG=cpu.avx2=off too.
var haveVectors = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

//go:noescape
func overlappingVector(x, y, z, radius *float32, row int32, start *int32, runs []run, out *int32) int

//go:noescape
func filterVector(tracks *track, pairs []pair, periods *[3]float32, wraps bool, out *int32) int

//go:noescape
func siftVector(tracks *track, pairs []pair, periods *[3]float32, wraps bool, out *int32) int

//go:noescape
func surveyVector(survey *survey, motions *world.Motion, bounds *sphere, tracks *track, count int, out *int32) int

// prefetch asks for three cache lines without waiting for them.
//
//go:noescape
func prefetch(a, b, c unsafe.Pointer)

// prefetchTracks asks for the tracks of some rows, and of the second rows of some pairs.
//
//go:noescape
func prefetchTracks(tracks *track, rows []int32, pairs []pair)
