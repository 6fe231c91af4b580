package physics

import "rubble/engine/world"

// pair is two rows.
type pair struct{ a, b int32 }

// link is one entry in a row's chain of further neighbours.
type link struct{ row, next int32 }

// Where a row's bound is kept. From 0 up it is the row's place in its loose level.
const (
	inGrid  = -1
	nowhere = -2
)

const endOfChain = -1

// lists knows who can hit whom. Each tested body has a bound, a sphere that it has not left; the bound's radius less the
// body's is its leash. Any two bodies whose bounds overlap are in each other's neighbours, and are a listed pair.
// A body about to leave its bound gets a new one, alone; when many do, all is built anew.
type lists struct {
	box    *box
	bodies *world.Bodies

	bound []sphere // by row
	home  []int32  // by row
	grid  grid
	loose loose

	// What the grid found when it was built.
	blocks []listBlock
	end    []int32 // by row: where its neighbours end in its block

	// What was found beside the grid, or since.
	chain      []int32 // by row: its first link
	links      []link
	laterPairs []pair

	sorting
}

type listBlock struct {
	neighbors []int32
	pairs     []pair
}

// extend takes in the rows that were added since the last build. They have no bound yet.
func (l *lists) extend() {
	for len(l.bound) < len(l.bodies.Motion) {
		l.bound, l.home, l.chain = append(l.bound, sphere{radius: -1}), append(l.home, nowhere), append(l.chain, endOfChain)
	}
}

// gridNeighbors returns the neighbours that the grid found for a row, unless the row has had a new bound since.
func (l *lists) gridNeighbors(row int32) []int32 {
	if l.home[row] != inGrid {
		return nil
	}
	from := int32(0)
	if row%blockRows != 0 {
		from = l.end[row-1]
	}
	return l.blocks[row/blockRows].neighbors[from:l.end[row]]
}

// neighbors returns all of a row's neighbours. It may use scratch, whose latest value it hands back.
func (l *lists) neighbors(row int32, scratch *[]int32) []int32 {
	found := l.gridNeighbors(row)
	if l.chain[row] == endOfChain {
		return found
	}
	found = append((*scratch)[:0], found...)
	for at := l.chain[row]; at != endOfChain; at = l.links[at].next {
		found = append(found, l.links[at].row)
	}
	*scratch = found
	return found
}

func (l *lists) link(row, neighbor int32) {
	l.links = append(l.links, link{neighbor, l.chain[row]})
	l.chain[row] = int32(len(l.links) - 1)
}

// rebind gives a row a new bound and finds its neighbours, in the grid too if asked.
func (l *lists) rebind(row int32, bound sphere, searchGrid bool) {
	old, wasListed := l.bound[row], l.home[row] != nowhere
	if l.home[row] >= 0 {
		l.loose.remove(l.box, row, old, l.home)
	}
	l.bound[row], l.home[row], l.chain[row] = bound, nowhere, endOfChain
	join := func(other int32) {
		l.link(row, other)
		if !wasListed || !l.box.overlap(old, l.bound[other]) {
			l.link(other, row)
			l.laterPairs = append(l.laterPairs, pair{row, other})
		}
	}
	if searchGrid {
		l.grid.around(bound, func(from, to int32) {
			for other := from; other < to; other++ {
				if l.box.overlap(bound, l.bound[other]) && l.home[other] == inGrid {
					join(other)
				}
			}
		})
	}
	l.looseOverlaps(bound, join)
	l.loose.insert(l.box, row, bound, l.home)
}

func (l *lists) looseOverlaps(bound sphere, found func(row int32)) {
	l.loose.around(bound, func(rows []int32) {
		for _, other := range rows {
			if l.box.overlap(bound, l.bound[other]) {
				found(other)
			}
		}
	})
}

// pairBlocks returns the number of batches that the listed pairs come in.
func (l *lists) pairBlocks() int { return len(l.blocks) + blocksOf(len(l.laterPairs), 4*blockRows) }

// pairs returns one batch of the listed pairs. A pair may be listed more than once.
func (l *lists) pairs(batch int) []pair {
	if batch < len(l.blocks) {
		return l.blocks[batch].pairs
	}
	from := (batch - len(l.blocks)) * 4 * blockRows
	return l.laterPairs[from:min(from+4*blockRows, len(l.laterPairs))]
}
