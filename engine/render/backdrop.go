package render

import "slices"

// backdropCell is the side of a cell, in pixels.
const backdropCell = 8

// backdrop knows, for each cell of the screen, the depth of the farthest large body that touches it.
type backdrop struct {
	columns, rows int
	farthest      []float32
	everywhere    float32 // the same for bodies too near to have bounds
}

func (b *backdrop) reset(width, height int) {
	b.columns, b.rows, b.everywhere = width/backdropCell+1, height/backdropCell+1, 0
	b.farthest = slices.Grow(b.farthest[:0], b.columns*b.rows)[:b.columns*b.rows]
	clear(b.farthest)
}

// cellOf returns the one of count cells that is nearest to a pixel.
func cellOf(pixel float32, count int) int { return min(max(int(pixel)/backdropCell, 0), count-1) }

// add enters a large body, with room for the radius of a speck that touches it.
func (b *backdrop) add(s *sighting) {
	reach := 1.15*s.most + largestInCrowd
	if reach > 1e6 {
		b.everywhere = max(b.everywhere, s.depth)
		return
	}
	left, right := cellOf(s.x-reach, b.columns), cellOf(s.x+reach, b.columns)
	for row := cellOf(s.y-reach, b.rows); row <= cellOf(s.y+reach, b.rows); row++ {
		cells := b.farthest[row*b.columns:][left : right+1]
		for i, depth := range cells {
			if s.depth > depth {
				cells[i] = s.depth
			}
		}
	}
}

// behind reports whether a large body may lie behind a tiny one.
func (b *backdrop) behind(s *sighting) bool {
	return s.depth < b.everywhere || s.depth < b.farthest[cellOf(s.y, b.rows)*b.columns+cellOf(s.x, b.columns)]
}
