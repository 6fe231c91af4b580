package broad

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
	"rubble/engine/world"
)

// sphere bounds a body over some time.
type sphere struct {
	center vec3
	radius float64
}

func bodyOf(b *world.Bodies, row int32) sphere {
	return sphere{b.Motion[row].Pos, b.Motion[row].Radius}
}

// binder gives a body its bound.
type binder func(*world.Motion) sphere

// pair is two rows.
type pair struct{ a, b int32 }

// link is one entry in a row's chain of further neighbours.
type link struct{ row, next int32 }

// Where a row's bound is kept.
const (
	nowhere = iota
	inGrid
	inLoose
)

const endOfChain = -1

// lists knows who can hit whom. Each tested body has a bound, a sphere that it has not left; the bound's radius less the
// body's is its skin. Any two bodies whose bounds overlap are in each other's neighbours, and are a listed pair.
// A body about to leave its bound gets a new one, alone; when many do, all is built anew.
type lists struct {
	box       geom.Box
	responses *response.Table

	bound []sphere    // by row
	entry []listEntry // by row
	grid  grid
	loose loose

	// What the grid found when it was built.
	blocks []listBlock

	// What was found beside the grid, or since.
	links      []link
	laterPairs []pair
	mostLinks  int // before they are pruned

	census census
	found  []int32 // scratch
}

// listEntry is where to find a row's bound and neighbours.
type listEntry struct {
	home  int32
	chain int32 // its first link
	// Where what the grid found ends in the row's block. It begins where that of the row before ends.
	earlier, pairs int32
}

var unlisted = listEntry{home: nowhere, chain: endOfChain}

type listBlock struct {
	earlier []int32 // each row's neighbours in earlier rows
	pairs   []pair  // each row with its neighbours in later rows
}

func (l *lists) bindAll(bodies *world.Bodies, bind binder) {
	l.bound = blocks.Resized(l.bound, len(bodies.Motion))
	for row := range l.bound {
		l.bound[row] = bind(&bodies.Motion[row])
	}
}

func (l *lists) overlap(p, q sphere) bool {
	d, reach := l.box.Nearest(q.center.Sub(p.center)), p.radius+q.radius
	return d.Dot(d) <= reach*reach
}

// gridNeighbors returns the neighbours that the grid found for a row, unless the row has had a new bound since.
func (l *lists) gridNeighbors(row int32) (earlier []int32, later []pair) {
	entry, before := &l.entry[row], &unlisted
	if entry.home != inGrid {
		return nil, nil
	}
	if uint32(row)%blocks.Rows > 0 {
		before = &l.entry[row-1]
	}
	block := &l.blocks[uint32(row)/blocks.Rows]
	return block.earlier[before.earlier:entry.earlier], block.pairs[before.pairs:entry.pairs]
}

// neighbors returns a row's pair with each of its neighbours, in the memory of pairs.
func (l *lists) neighbors(pairs []pair, row int32) []pair {
	earlier, later := l.gridNeighbors(row)
	pairs = blocks.Resized(pairs, len(later)+len(earlier))
	rest := pairs[copy(pairs, later):][:len(earlier)]
	for i, other := range earlier {
		rest[i] = pair{row, other}
	}
	for at := l.entry[row].chain; at != endOfChain; at = l.links[at].next {
		pairs = append(pairs, pair{row, l.links[at].row})
	}
	return pairs
}

func (l *lists) link(row, neighbor int32) {
	l.links = append(l.links, link{neighbor, l.entry[row].chain})
	l.entry[row].chain = int32(len(l.links) - 1)
}

// rebind gives a row a new bound, and the neighbours that a search found for that.
func (l *lists) rebind(b *world.Bodies, row int32, bound sphere, neighbors []int32) {
	old, entry := l.bound[row], &l.entry[row]
	l.bound[row], entry.chain = bound, endOfChain
	for _, other := range neighbors {
		l.link(row, other)
		if entry.home == nowhere || !l.overlap(old, l.bound[other]) {
			l.link(other, row)
			l.laterPairs = append(l.laterPairs, pair{row, other})
		}
	}
	entry.home = inLoose
	l.loose.put(l.looseItem(b, row))
}

// prune drops the links that are doubled or whose bounds have parted, if there are too many, and reports whether it did.
// The listed pairs go too, so the next scan needs new lists.
func (l *lists) prune(b *world.Bodies) bool {
	if len(l.links) <= l.mostLinks {
		return false
	}
	old, seenBy := l.links, make([]int32, len(l.entry))
	l.links, l.laterPairs = make([]link, 0, len(old)), l.laterPairs[:0]
	l.census.restart()
	for row := range int32(len(l.entry)) {
		at, before := l.entry[row].chain, len(l.links)
		for l.entry[row].chain = endOfChain; at != endOfChain; at = old[at].next {
			if other := old[at].row; seenBy[other] != row+1 && l.overlap(l.bound[row], l.bound[other]) {
				seenBy[other] = row + 1
				l.link(row, other)
			}
		}
		if kept := l.links[before:]; len(kept) > 0 {
			l.census.add(len(kept), b.Trait[kept[len(kept)/2].row].Slot)
		}
	}
	l.allowLinks()
	return true
}

func (l *lists) allowLinks() {
	l.mostLinks = min(2*len(l.links)+16*len(l.entry)+4096, 3*l.census.limit)
}

// pairBlocks returns the number of blocks that the listed pairs come in.
func (l *lists) pairBlocks() int { return len(l.blocks) + blocks.Of(len(l.laterPairs), 4*blocks.Rows) }

// pairs returns one block of the listed pairs. A pair may be listed more than once.
func (l *lists) pairs(block int) []pair {
	if block < len(l.blocks) {
		return l.blocks[block].pairs
	}
	from := (block - len(l.blocks)) * 4 * blocks.Rows
	return l.laterPairs[from:min(from+4*blocks.Rows, len(l.laterPairs))]
}
