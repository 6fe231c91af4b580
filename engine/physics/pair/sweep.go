package pair

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/near"
)

// sweep is one potential's work on the bodies at one moment.
type sweep struct {
	*Potential
	lists   *lists
	before  *near.View
	stopped func() bool
}

// bench is the memory in which one thread works on pairs.
type bench struct {
	finder  finder
	batch   Batch // the pairs of one body,
	offsets []vec3
	lanes   Batch // or those of a group
	forces  [lanes]vec3
	columns *columns // apart, so that they begin on a cache line
}

var benches = sync.Pool{New: func() any { return &bench{columns: new(columns)} }}

// overGroups runs job on each group, with its list, and returns the first error.
// A potential that is not concurrent ends there.
func (s *sweep) overGroups(team blocks.Team, job func(w *bench, first int32, list []int32) error) error {
	if !s.Concurrent {
		team = blocks.Alone{}
	}
	errs := make([]error, len(s.lists.blocks))
	team.Run(len(errs), func(block int) {
		if !s.Concurrent && block > 0 {
			errs[block] = errs[block-1]
		}
		w, _ := benches.Get().(*bench)
		defer benches.Put(w)
		end := int32(min((block+1)*blockBodies, len(s.lists.members)))
		for first := int32(block * blockBodies); first < end && errs[block] == nil && !s.stopped(); first += lanes {
			errs[block] = job(w, first, s.lists.listOf(first, &w.finder))
		}
	})
	return cmp.Or(errs...)
}

// A filter says which of a body's pairs are wanted.
type filter func(slot, other int32, square float64) bool

// apart leaves out a pair at no distance, whose force would have no direction.
func apart(_, _ int32, square float64) bool { return square > 0 }

// once takes each pair from its older body.
func once(slot, other int32, _ float64) bool { return other > slot }

// gather fills the bench with those pairs of one member that are in range, from its group's list.
func (s *sweep) gather(w *bench, place int32, list []int32, wanted filter) *Batch {
	l, b, most := s.lists, &w.batch, s.mostSquare()
	b.Square, b.A, b.B, b.View, w.offsets = b.Square[:0], b.A[:0], b.B[:0], s.before, w.offsets[:0]
	for i := int(place % lanes); i < len(list); i += lanes {
		other := list[i]
		offset := l.shape.periods.Offset(l.points[place].vec3, l.points[other].vec3)
		if square := near.Square(offset); square <= most && wanted(l.members[place].slot, l.members[other].slot, square) {
			first, second := l.ordered(place, other)
			b.Square, b.A, b.B, w.offsets = append(b.Square, square), append(b.A, first), append(b.B, second), append(w.offsets, offset)
		}
	}
	count := len(b.Square)
	b.Square, b.Result = slices.Grow(b.Square, Chunk), blocks.Resized(b.Result, count+Chunk)[:count]
	return b
}

// alone is gather for a member whose list is not at hand.
func (s *sweep) alone(w *bench, place int32, wanted filter) *Batch {
	return s.gather(w, place, s.lists.listOf(place-place%lanes, &w.finder), wanted)
}

// forcesPlain puts the forces on a group on the bench.
func (s *sweep) forcesPlain(w *bench, first int32, list []int32) error {
	forces := &w.forces
	clear(forces[:])
	for lane := range min(lanes, int32(len(s.lists.members))-first) {
		b := s.gather(w, first+lane, list, apart)
		if err := s.Pull(b); err != nil {
			return err
		}
		for i, d := range w.offsets {
			pull := b.Result[i]
			forces[lane] = forces[lane].Add(vec3{X: float64(d.X * pull), Y: float64(d.Y * pull), Z: float64(d.Z * pull)})
		}
	}
	return nil
}

// blame returns the error for the pair of a batch that has the worst result.
func (s *sweep) blame(b *Batch) error {
	worst := 0
	for i, result := range b.Result {
		if !math.IsNaN(b.Result[worst]) && !(math.Abs(result) <= math.Abs(b.Result[worst])) {
			worst = i
		}
	}
	ids := s.before.Bodies.ID
	return s.Blame(ids[b.A[worst]], ids[b.B[worst]], math.Sqrt(b.Square[worst]))
}

// columns holds some pairs. The kernels rely on its layout.
type columns struct {
	_            [3][Chunk]float64 // the offsets, by axis, which only the kernels use
	square, pull [Chunk]float64
}
