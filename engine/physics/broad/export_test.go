package broad

// The tests run whole steps, so they lie outside the package and look in through this file.

var HaveVectors, UseVectors = haveVectors, &useVectors

// Filtered is what the kernels, or their plain twins, have found.
type Filtered struct {
	Neighbors, Passed []int32
	Tracks            []track
}

func (x *Index) Filtered() Filtered {
	f := Filtered{Tracks: x.tracks}
	for _, block := range x.lists.blocks {
		var out [filterBatch + lanes]int32
		f.Neighbors = append(f.Neighbors, block.earlier...)
		sifted := x.lens.sift(x.tracks, block.pairs[:min(len(block.pairs), filterBatch)], &out, new([filterBatch]pair))
		f.Passed = append(append(f.Passed, int32(len(sifted))), out[:x.lens.filter(x.tracks, sifted, out[:])]...)
	}
	return f
}

func (x *Index) Size() (pairs int, cells int32) {
	for block := range x.lists.pairBlocks() {
		pairs += len(x.lists.pairs(block))
	}
	return pairs, x.lists.grid.cellCount()
}

func (x *Index) LinksAndLaterPairs() int { return len(x.lists.links) + len(x.lists.laterPairs) }
