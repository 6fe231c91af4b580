package broad

import (
	"slices"
	"sync"

	"rubble/engine/physics/blocks"
	"rubble/engine/world"
)

// build lists the neighbours of every tested body, once the rows are sorted and the loose bounds filled in.
// If it is stopped, some are missing.
func (l *lists) build(team blocks.Team, b *world.Bodies, stopped func() bool) {
	inCells := int(l.grid.rows())
	l.blocks = blocks.Resized(l.blocks, blocks.Of(inCells, blocks.Rows))
	l.links, l.laterPairs = l.links[:0], l.laterPairs[:0]
	blocks.Over(team, inCells, l.listBlock)
	l.census.restart()
	l.listLoose(b, stopped)
	l.allowLinks()
}

// listScratch is where a block's lists are made, before they are copied to room of just their size.
type listScratch struct {
	listBlock
	found []int32
}

var listScratches = sync.Pool{New: func() any { return new(listScratch) }}

func (l *lists) listBlock(block int, from, to int32) {
	g := &l.grid
	made, _ := listScratches.Get().(*listScratch)
	defer listScratches.Put(made)
	made.earlier, made.pairs = made.earlier[:0], made.pairs[:0]
	// Across fewer than three cells a neighbour is met from both sides.
	repeats := slices.Min(g.cells[:]) < 3
	var around surroundings
	line, cell := int32(-1), g.cellOf(l.bound[from].center)
	for row := from; row < to; cell++ {
		if g.start[cell+1] <= row {
			continue
		}
		if line < 0 || cell >= line+g.cells[0] {
			number := cell / g.cells[0]
			g.surround(&around, number%g.cells[1], number/g.cells[1])
			line, made.found = number*g.cells[0], blocks.Resized(made.found, 3*around.rows+lanes)
		}
		runs := g.runsAround(&around, cell-line)
		for ; row < min(g.start[cell+1], to); row++ {
			found := made.found[:g.overlapping(row, cell-line, runs, made.found)]
			if repeats {
				slices.Sort(found)
				found = slices.Compact(found)
			}
			made.add(row, found)
			l.entry[row] = listEntry{inGrid, endOfChain, int32(len(made.earlier)), int32(len(made.pairs))}
		}
	}
	kept := &l.blocks[block]
	kept.earlier = append(blocks.RoomFor(kept.earlier, len(made.earlier)), made.earlier...)
	kept.pairs = append(blocks.RoomFor(kept.pairs, len(made.pairs)), made.pairs...)
}

// add writes each neighbour to both lists and keeps it in one, which spares a branch.
func (b *listBlock) add(row int32, neighbors []int32) {
	earlierEnd, pairsEnd := len(b.earlier), len(b.pairs)
	earlier, pairs := blocks.Resized(b.earlier, earlierEnd+len(neighbors)), blocks.Resized(b.pairs, pairsEnd+len(neighbors))
	for _, other := range neighbors {
		earlier[earlierEnd], pairs[pairsEnd] = other, pair{row, other}
		later := int(uint32(row-other) >> 31)
		earlierEnd, pairsEnd = earlierEnd+1-later, pairsEnd+later
	}
	b.earlier, b.pairs = earlier[:earlierEnd], pairs[:pairsEnd]
}
