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
func (s *sweep) forces(w *bench, first int32, list []int32) error {
	if !haveVectors || !s.Concurrent {
		return s.forcesPlain(w, first, list)
	}
	l := s.lists
	var own, sums vectors
	var crossed near.Axes
	for lane := range lanes {
		place := l.inLane(first, lane)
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
				b.A[i], b.B[i] = l.ordered(l.inLane(first, i%lanes), other)
			}
		}
		if err := s.Pull(b); err != nil {
			return err
		}
		addUpVector(w.columns, b.Result, s.mostSquare(), &sums)
	}
	for lane := range w.forces {
		w.forces[lane] = vec3{X: sums.x[lane], Y: sums.y[lane], Z: sums.z[lane]}
	}
	return nil
}

// separateVector fills the columns with the offsets from a group's own points to those in its list.
//
//go:noescape
func separateVector(points *point, list []int32, own *vectors, periods *near.Periods, axes near.Axes, out *columns)

// addUpVector adds to the sums each offset times its pull, where its square is above 0 and at most mostSquare.
//
//go:noescape
func addUpVector(offsets *columns, pulls []float64, mostSquare float64, sums *vectors)
