package near

import (
	"golang.org/x/sys/cpu"

	"rubble/engine/physics/blocks"
)

//go:generate go run -C ../kernelgen ./columns -out ../near/kernels_amd64.s -pkg near

var haveVectors = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT && cpu.X86.HasBMI2

// mostRanked is the length up to which comparing all keys with all is the fastest sort.
const mostRanked = 400

func within(g *Grid, s *Search) int {
	if !haveVectors {
		return withinPlain(g, s)
	}
	return withinVector(&g.x[0], &g.y[0], &g.z[0], &g.Keys[0], s.runs, &s.query, &s.found[0])
}

// sortInto reads some lanes past the end of keys.
func sortInto(sorted, keys []int32, s *Search) {
	if !haveVectors || len(keys) > mostRanked {
		sortIntoPlain(sorted, keys)
		return
	}
	s.ranks = blocks.Resized(s.ranks, len(keys)+lanes)
	rankVector(keys, &s.ranks[0])
	for i, rank := range s.ranks[:len(keys)] {
		sorted[rank] = keys[i]
	}
}

//go:noescape
func withinVector(x, y, z *float64, keys *int32, runs []run, query *query, out *int32) int

// rankVector counts for each key those that are less.
//
//go:noescape
func rankVector(keys []int32, ranks *int32)
