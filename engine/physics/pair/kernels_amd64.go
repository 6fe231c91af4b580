package pair

import (
	"golang.org/x/sys/cpu"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/near"
)

//go:generate go run -C ../kernelgen ./columns -out ../pair/kernels_amd64.s -pkg pair

var haveVectors = cpu.X86.HasAVX2

// vectors has a vector in each lane.
type vectors struct{ x, y, z [lanes]float64 }

// forces is forcesPlain, with the same result.
func (s *sweep) forces(w *bench, first int32, list []int32) (forces [lanes]vec3, err error) {
	if !haveVectors || !s.Concurrent {
		return s.forcesPlain(w, first, list)
	}
	l, places := s.lists, s.lists.group(first)
	var own, sums vectors
	var crossed near.Axes
	for lane, place := range places {
		own.x[lane], own.y[lane], own.z[lane] = l.points[place].X, l.points[place].Y, l.points[place].Z
		crossed |= near.Axes(l.members[place].crossed)
	}
	b := &w.lanes
	for ; len(list) > 0; list = list[len(b.Square):] {
		count := min(len(list), Chunk)
		b.Square, b.Result, b.View = w.columns.square[:count], w.columns.pull[:count], s.before
		separateVector(&l.points[0], list[:count], &own, &l.shape.periods, crossed, w.columns)
		if s.ReadsBodies {
			b.A, b.B = blocks.Resized(b.A, count), blocks.Resized(b.B, count)
			for i, other := range list[:count] {
				b.A[i], b.B[i] = l.ordered(places[i%lanes], other)
			}
		}
		if err := s.Pull(b); err != nil {
			return forces, err
		}
		addUpVector(w.columns, b.Result, s.mostSquare(), &sums)
	}
	for lane := range forces {
		forces[lane] = vec3{X: sums.x[lane], Y: sums.y[lane], Z: sums.z[lane]}
	}
	return forces, nil
}

// separateVector fills the columns with the offsets from a group's own points to those in its list.
//
//go:noescape
func separateVector(points *point, list []int32, own *vectors, periods *near.Periods, axes near.Axes, out *columns)

// addUpVector adds to the sums each offset times its pull, where its square is above 0 and at most mostSquare.
//
//go:noescape
func addUpVector(offsets *columns, pulls []float64, mostSquare float64, sums *vectors)
