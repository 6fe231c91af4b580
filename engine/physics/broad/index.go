package broad

import (
	"slices"
	"unsafe"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// Index says which bodies may hit. Its methods write nothing but the tracks of the rows that they are given, so
// threads that keep to different rows may share it.
type Index struct {
	lists  lists
	lens   lens
	tracks []track // by row
}

// allPairsRows is the rows in a block of the search of all pairs. Each of them meets every later row.
const allPairsRows = 16

// PairBlocks returns the number of blocks that the pairs come in.
func (x *Index) PairBlocks(s *scene.Scene) int {
	if s.AllPairs {
		return blocks.Of(len(s.Bodies.Motion), allPairsRows)
	}
	return x.lists.pairBlocks()
}

// Candidates calls found with each pair of a block whose tracks meet, and returns how many pairs it tested.
// It may leave out the pairs of which both have a note in skip.
func (x *Index) Candidates(s *scene.Scene, block int, skip world.Scratch, found func(a, b int32)) (tested int) {
	if s.AllPairs {
		return x.everyCandidate(s, int32(block), found)
	}
	var passed [filterBatch + lanes]int32
	var sifted [filterBatch]pair
	for pairs := range slices.Chunk(x.lists.pairs(block), filterBatch) {
		if skip != 0 {
			pairs = withoutNoted(s.Bodies.Trait, pairs, skip, sifted[:0])
		}
		some := x.lens.sift(x.tracks, pairs, &passed, &sifted)
		meeting, motions, traits := passed[:x.lens.filter(x.tracks, some, passed[:])], s.Bodies.Motion, s.Bodies.Trait
		for _, index := range meeting {
			p := some[index]
			prefetch(unsafe.Pointer(&motions[p.a]), unsafe.Pointer(&motions[p.b]), unsafe.Pointer(&traits[p.b]))
			Prefetch(unsafe.Pointer(&traits[p.a]))
		}
		for _, index := range meeting {
			found(some[index].a, some[index].b)
		}
	}
	return len(x.lists.pairs(block))
}

func withoutNoted(traits []world.Trait, pairs []pair, note world.Scratch, kept []pair) []pair {
	for _, p := range pairs {
		if traits[p.a].Scratch&traits[p.b].Scratch&note == 0 {
			kept = append(kept, p)
		}
	}
	return kept
}

func (x *Index) everyCandidate(s *scene.Scene, block int32, found func(a, b int32)) (tested int) {
	rows := int32(len(x.tracks))
	for a := block * allPairsRows; a < min((block+1)*allPairsRows, rows) && !x.lists.census.over.Load(); a++ {
		if !s.Tested(a) {
			continue
		}
		touching, last := 0, int32(0)
		for b := a + 1; b < rows; b++ {
			if x.lens.meet(&x.tracks[a], &x.tracks[b]) {
				found(a, b)
				if s.Tested(b) && mayHit(s, a, b) && x.lists.overlap(bodyOf(s.Bodies, a), bodyOf(s.Bodies, b)) {
					touching, last = touching+1, b
				}
			}
		}
		if touching > 0 {
			x.lists.census.add(2*touching, s.Bodies.Trait[last].Slot)
		}
		tested += int(rows - a - 1)
	}
	return tested
}

// Layers returns the number of layers of cells along z, and of the rows in them. Those come first, layer by layer.
func (x *Index) Layers() (layers, rows int32) { return x.lists.grid.cells[2], x.lists.grid.rows() }

// Window is the rows that one of several threads may reach.
type Window struct {
	From, To int32 // it may change these
	Shared   int32 // no thread changes the rows from here on
}

// Writable reports whether the thread may change a row.
func (w Window) Writable(row int32) bool { return uint32(row-w.From) < uint32(w.To-w.From) }

// Readable reports whether no other thread may be changing a row.
func (w Window) Readable(row int32) bool { return w.Writable(row) || row >= w.Shared }

func (w Window) reaches(pairs []pair) bool {
	return !slices.ContainsFunc(pairs, func(p pair) bool { return !w.Readable(p.b) })
}

// Query is one thread's scratch for Near.
type Query struct {
	pairs []pair
	found []int32
}

// Near returns the neighbours whose tracks meet a body's. The list is valid until the query's next use.
// If a window is given and a neighbour lies outside it, Near reads no track and reports false.
func (x *Index) Near(s *scene.Scene, row int32, q *Query, window *Window) ([]int32, bool) {
	switch {
	case !s.Swept || !s.Tested(row) || x.lists.census.over.Load():
		return nil, true
	case s.AllPairs:
		q.found = q.found[:0]
		for other := range int32(len(x.tracks)) {
			if x.lens.meet(&x.tracks[row], &x.tracks[other]) && other != row {
				q.found = append(q.found, other)
			}
		}
		return q.found, true
	}
	pairs := x.lists.neighbors(q.pairs, row)
	if window != nil && !window.reaches(pairs) {
		return nil, false
	}
	// The body's pair with itself fills the last vector.
	count, self := len(pairs), pair{row, row}
	pairs = append(pairs, self, self, self, self, self, self, self)[:blocks.Of(count, lanes)*lanes]
	q.pairs, q.found = pairs, blocks.Resized(q.found, len(pairs)+lanes)
	near := q.found[:0]
	for _, index := range q.found[:x.lens.filter(x.tracks, pairs, q.found)] {
		if other := pairs[index].b; other != row {
			near = append(near, other)
		}
	}
	return near, true
}

// Prefetch asks for the memory that three coming calls of Near will read. Each piece gives the address of the next,
// so a row should be passed as last, then as later, then as next. extra is more of the caller's for the last row.
func (x *Index) Prefetch(bodies *world.Bodies, next, later, last int32, extra unsafe.Pointer) {
	l := &x.lists
	prefetch(unsafe.Pointer(&bodies.Motion[last]), unsafe.Pointer(&bodies.Trait[last]), extra)
	prefetch(unsafe.Pointer(&l.entry[max(last-1, 0)]), unsafe.Pointer(&l.entry[last]), unsafe.Pointer(&l.bound[last]))
	rows, pairs := l.gridNeighbors(later)
	prefetch(unsafe.Pointer(unsafe.SliceData(rows)), unsafe.Pointer(unsafe.SliceData(pairs)), unsafe.Pointer(&x.tracks[later]))
	rows, pairs = l.gridNeighbors(next)
	prefetchTracks(&x.tracks[0], rows, pairs)
}

// Prefetch asks for one cache line without waiting for it.
func Prefetch(line unsafe.Pointer) { prefetch(line, line, line) }
