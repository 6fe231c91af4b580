package broad

import (
	"math"
	"slices"

	"rubble/engine/physics/geom"
)

// loose holds the spheres that the grid does not: those too large for its cells, and those placed since it was built.
// Each size has a level of hashed cells, so that spheres can come and go one at a time.
type loose struct {
	levels []looseLevel
}

type looseLevel struct {
	exponent int // every radius here is below 2^exponent
	widest   float64
	perUnit  vec3
	period   [3]int64 // cells across a wrapping box, or 0
	members  []int32
	cells    map[[3]int64][]int32
}

const (
	looseCellRadii = 4 // a cell's side: a sphere of the level then reaches into two cells along an axis
	farthestCell   = 1 << 60
)

func (l *loose) clear() { l.levels = l.levels[:0] }

func (l *loose) levelOf(box *geom.Box, radius float64) *looseLevel {
	_, exponent := math.Frexp(radius)
	for i := range l.levels {
		if l.levels[i].exponent == exponent {
			return &l.levels[i]
		}
	}
	level := looseLevel{exponent: exponent, widest: math.Ldexp(1, exponent), cells: map[[3]int64][]int32{}}
	for axis := range level.period {
		perUnit := 1 / (looseCellRadii * level.widest)
		if box.Wraps {
			cells := max(1, min(math.Floor(box.Size.At(axis)*perUnit), farthestCell))
			level.period[axis], perUnit = int64(cells), cells/box.Size.At(axis)
		}
		level.perUnit = level.perUnit.With(axis, perUnit)
	}
	l.levels = append(l.levels, level)
	return &l.levels[len(l.levels)-1]
}

func (l *looseLevel) cellAt(p vec3, offset float64) (cell [3]int64) {
	for axis := range cell {
		cell[axis] = int64(max(-farthestCell, min(farthestCell, math.Floor((p.At(axis)+offset)*l.perUnit.At(axis)))))
	}
	return cell
}

func (l *looseLevel) key(cell [3]int64) [3]int64 {
	for axis, period := range l.period {
		if period > 0 {
			cell[axis] = (cell[axis]%period + period) % period
		}
	}
	return cell
}

// insert adds a row, and returns its place in its level.
func (l *loose) insert(box *geom.Box, row int32, s sphere) (place int32) {
	level := l.levelOf(box, s.radius)
	key := level.key(level.cellAt(s.center, 0))
	level.members, level.cells[key] = append(level.members, row), append(level.cells[key], row)
	return int32(len(level.members) - 1)
}

// remove takes out a row that was inserted with the sphere s, and returns the row that takes its place.
func (l *loose) remove(box *geom.Box, row int32, s sphere, place int32) int32 {
	level := l.levelOf(box, s.radius)
	last := level.members[len(level.members)-1]
	level.members[place] = last
	level.members = level.members[:len(level.members)-1]

	key := level.key(level.cellAt(s.center, 0))
	cell := level.cells[key]
	if len(cell) == 1 {
		delete(level.cells, key)
	} else {
		at := slices.Index(cell, row)
		level.cells[key] = slices.Delete(cell, at, at+1)
	}
	return last
}

// around calls visit with lists of rows that hold every sphere overlapping s. No row comes twice.
// It is safe for concurrent use while nothing is inserted or removed.
func (l *loose) around(s sphere, visit func(rows []int32)) {
	// Looking a cell up costs about as much as testing this many members.
	const lookupCost = 6
	for i := range l.levels {
		level := &l.levels[i]
		lo, hi := level.cellAt(s.center, -s.radius-level.widest), level.cellAt(s.center, s.radius+level.widest)
		cells := 1.0
		for axis, period := range level.period {
			if period > 0 {
				hi[axis] = min(hi[axis], lo[axis]+period-1)
			}
			cells *= float64(hi[axis] - lo[axis] + 1)
		}
		if cells*lookupCost >= float64(len(level.members)) {
			visit(level.members)
			continue
		}
		for z := lo[2]; z <= hi[2]; z++ {
			for y := lo[1]; y <= hi[1]; y++ {
				for x := lo[0]; x <= hi[0]; x++ {
					visit(level.cells[level.key([3]int64{x, y, z})])
				}
			}
		}
	}
}
