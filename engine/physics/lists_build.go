package physics

import "slices"

// build lists the neighbours of every tested body, after sortRows.
func (l *lists) build(team Team) {
	inCells, tested := l.grid.start[l.grid.cellCount()], l.grid.start[l.grid.cellCount()+1]
	l.blocks = resized(l.blocks, blocksOf(int(inCells), blockRows))
	l.links, l.laterPairs = l.links[:0], l.laterPairs[:0]
	l.loose.clear()
	overRows(team, int(inCells), l.listBlock)

	// A few large bodies look for the small ones; where that would cover the grid many times, the small ones look.
	cells := 0.0
	for _, bound := range l.bound[inCells:tested] {
		_, count := l.grid.reach(bound)
		cells += float64(count[0]) * float64(count[1]) * float64(count[2])
	}
	largeLook := cells <= 16*float64(l.grid.cellCount())
	for row := inCells; row < tested; row++ {
		l.rebind(row, l.bound[row], largeLook)
	}
	if !largeLook {
		l.listLargeNeighbors(team, inCells)
	}
}

func (l *lists) listBlock(block int, from, to int32) {
	g := &l.grid
	found, pairs := l.blocks[block].neighbors[:0], l.blocks[block].pairs[:0]
	// Across fewer than three cells a neighbour is met from both sides.
	repeats := slices.Min(g.cells[:]) < 3
	var lines [9]run
	var room [27]run
	line, cell := int32(-1), g.cellOf(l.bound[from].center)
	for row := from; row < to; cell++ {
		if g.start[cell+1] <= row {
			continue
		}
		if line < 0 || cell >= line+g.cells[0] {
			number := cell / g.cells[0]
			line, lines = number*g.cells[0], g.linesAround(number%g.cells[1], number/g.cells[1])
		}
		runs, candidates := g.runsAround(room[:0], &lines, cell-line)
		for ; row < min(g.start[cell+1], to); row++ {
			first := len(found)
			found = slices.Grow(found, candidates+lanes)
			found = found[:first+g.overlapping(row, runs, found[first:cap(found)])]
			if repeats {
				slices.Sort(found[first:])
				found = found[:first+len(slices.Compact(found[first:]))]
			}
			l.entry[row] = listEntry{inGrid, endOfChain, int32(first), int32(len(found))}
			pairs = appendPairs(pairs, row, found[first:])
		}
	}
	l.blocks[block] = listBlock{found, pairs}
}

// appendPairs adds a row's pairs with its later neighbours. It writes every one and keeps some, which spares a branch.
func appendPairs(pairs []pair, row int32, neighbors []int32) []pair {
	count := len(pairs)
	pairs = slices.Grow(pairs, len(neighbors))[:count+len(neighbors)]
	for _, other := range neighbors {
		pairs[count] = pair{row, other}
		count += int(uint32(row-other) >> 31)
	}
	return pairs[:count]
}

func (l *lists) listLargeNeighbors(team Team, inCells int32) {
	found := make([][]pair, len(l.blocks))
	overRows(team, int(inCells), func(block int, from, to int32) {
		for row := from; row < to; row++ {
			l.looseOverlaps(l.bound[row], func(large int32) { found[block] = append(found[block], pair{row, large}) })
		}
	})
	l.laterPairs = slices.Concat(l.laterPairs, slices.Concat(found...))
	for _, pairs := range found {
		for _, p := range pairs {
			l.link(p.a, p.b)
			l.link(p.b, p.a)
		}
	}
}
