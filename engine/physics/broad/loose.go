package broad

import (
	"math"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// loose holds the bounds that the grid does not: those too large for its cells, those that crowd a cell, and those
// placed since it was built. Two loose bodies that cannot hit each other are not neighbours.
type loose struct {
	tree
	ignoring response.Ignoring // that the neighbours were chosen by

	// A large bound covers many cells. Once such bounds have covered the grid many times, they search a tree of its rows.
	coveredCells float64
	gridRows     *tree
}

const (
	manyCells      = 512
	coveringsAfter = 16
	// A skin is narrowed until its bound holds no more than this many other centres, and meets no more bounds.
	mostCentresAtBuild, mostCentresLater = 4, 12
	mostNeighbors                        = 1024
)

func (l *lists) looseItem(b *world.Bodies, row int32) item {
	return item{sphere: l.bound[row], key: row, class: l.responses.ClassOf(&b.Trait[row])}
}

// outdated reports whether a pair that was left out may hit now.
func (l *loose) outdated(s *scene.Scene) (changed bool) {
	if l.ignoring != s.Responses.Ignoring {
		return true
	}
	if l.ignoring.Any() || l.root.classes&response.FixedClasses != 0 {
		l.each(&l.root, func(it *item) {
			trait := &s.Bodies.Trait[it.key]
			changed = changed || it.class != s.Responses.ClassOf(trait) && trait.Flags&world.Removed == 0
		})
	}
	return changed
}

// fillLoose starts the loose bounds anew, with the tested rows that are in no cell.
func (l *lists) fillLoose(s *scene.Scene) {
	from, to := l.grid.rows(), l.grid.testedRows()
	items := make([]item, 0, to-from)
	for row := from; row < to; row++ {
		items = append(items, l.looseItem(s.Bodies, row))
	}
	l.loose.ignoring, l.loose.coveredCells, l.loose.gridRows = s.Responses.Ignoring, 0, nil
	l.loose.fill(items)
}

// fitLoose gives each loose body a skin that suits its own size and surroundings, which may be far from the typical.
func (l *lists) fitLoose(team blocks.Team, s *scene.Scene, typical float64) {
	first, motions := l.grid.rows(), s.Bodies.Motion
	for row := first; row < l.grid.testedRows(); row++ {
		l.bound[row] = bodyOf(s.Bodies, row)
	}
	l.fillLoose(s)
	blocks.Over(team, l.loose.root.count, func(_ int, from, to int32) {
		var found []int32
		for row := first + from; row < first+to && !s.Stopped(); row++ {
			m := &motions[row]
			bind := func(width float64) sphere { return boundOf(s, m.Pos, m.Vel, m.Radius, width) }
			search := func(bound sphere, visit visitor) bool { return l.searchLoose(s.Bodies, row, bound, visit) }
			trial := fitting{m.Radius, thinnestSkin * m.Radius, mostCentresAtBuild, bind, search}
			l.bound[row], found, _ = trial.narrow(s, usualSkin(s, typical, m.Radius, m.Vel), found)
		}
	})
	l.loose.root.resize(l.bound)
}

// fitting is the search for one body's skin.
type fitting struct {
	radius, thinnest float64
	mostCentres      int
	bind             func(width float64) sphere
	search           func(sphere, visitor) bool
}

// narrow returns a bound with a skin of up to width that holds few other bodies. It also returns all its neighbours,
// in the memory of found, unless the skin is the thinnest and it has not looked for them.
func (f *fitting) narrow(s *scene.Scene, width float64, found []int32) (bound sphere, neighbors []int32, searched bool) {
	for width > f.thinnest {
		bound, found = f.bind(width), found[:0]
		centres, farthest := 0, 0.0
		fits := f.search(bound, func(row int32, other *sphere) bool {
			found = append(found, row)
			if d := s.Box.Nearest(other.center.Sub(bound.center)); d.Dot(d) < bound.radius*bound.radius {
				centres, farthest = centres+1, max(farthest, d.Dot(d))
			}
			return centres <= f.mostCentres && len(found) <= mostNeighbors
		})
		if fits {
			return bound, found, true
		}
		width = max(f.thinnest, 0.7*min(width, math.Sqrt(farthest)-f.radius))
	}
	return f.bind(width), found[:0], false
}

// search visits the rows that a row would have for neighbours with a bound.
func (l *lists) search(b *world.Bodies, row int32, bound sphere, visit visitor) bool {
	return l.searchLoose(b, row, bound, visit) && l.searchGrid(row, bound, visit)
}

// searchAll appends what search visits.
func (l *lists) searchAll(b *world.Bodies, row int32, bound sphere, found []int32) []int32 {
	l.search(b, row, bound, func(other int32, _ *sphere) bool {
		found = append(found, other)
		return true
	})
	return found
}

func (l *lists) searchLoose(b *world.Bodies, row int32, bound sphere, visit visitor) bool {
	partners := l.loose.ignoring.Partners(l.responses.ClassOf(&b.Trait[row]))
	return l.loose.overlapping(&l.box, bound, partners, func(other int32, s *sphere) bool {
		return other == row || visit(other, s)
	})
}

func (l *lists) searchGrid(own int32, bound sphere, visit visitor) bool {
	first, count := l.grid.reach(bound)
	if cells := float64(count[0]) * float64(count[1]) * float64(count[2]); cells > manyCells && l.coverGrid(cells) {
		return l.loose.gridRows.overlapping(&l.box, bound, response.AllClasses, func(row int32, s *sphere) bool {
			return l.entry[row].home != inGrid || row == own || visit(row, s)
		})
	}
	goesOn := true
	l.grid.around(first, count, func(from, to int32) bool {
		for row := from; row < to && goesOn; row++ {
			if l.overlap(bound, l.bound[row]) && l.entry[row].home == inGrid && row != own {
				goesOn = visit(row, &l.bound[row])
			}
		}
		return goesOn
	})
	return goesOn
}

// coverGrid counts the cells of a large bound, and reports whether there is a tree to search in their place.
func (l *lists) coverGrid(cells float64) bool {
	l.loose.coveredCells += cells
	if l.loose.gridRows == nil && l.loose.coveredCells > coveringsAfter*float64(l.grid.cellCount()+l.grid.rows()) {
		items := make([]item, l.grid.rows())
		for row := range items {
			items[row] = item{sphere: l.bound[row], key: int32(row)}
		}
		l.loose.gridRows = new(tree)
		l.loose.gridRows.fill(items)
	}
	return l.loose.gridRows != nil
}

// listLoose links the loose rows with their neighbours. It counts those first, so that a crowd takes little memory.
func (l *lists) listLoose(b *world.Bodies, stopped func() bool) {
	first := l.grid.rows()
	ends, found := make([]int, l.loose.root.count+1), l.found[:0]
	for i := range l.loose.root.count {
		row := first + int32(i)
		found = l.searchAll(b, row, l.bound[row], found)
		own, sides := found[ends[i]:], 0
		if len(own) > 0 {
			witness := b.Trait[own[len(own)/2]].Slot
			found = found[:ends[i]]
			for _, other := range own {
				if other < row {
					found = append(found, other)
				}
				if other < first {
					sides++ // a row of the grid does not count the pair from its side
				}
			}
			l.census.add(len(own)+sides, witness)
		}
		if l.census.over.Load() || stopped() {
			return
		}
		ends[i+1] = len(found)
	}
	l.links, l.laterPairs = blocks.RoomFor(l.links, 2*len(found)), blocks.RoomFor(l.laterPairs, len(found))
	for i := range l.loose.root.count {
		row := first + int32(i)
		l.entry[row].home = inLoose
		for _, other := range found[ends[i]:ends[i+1]] {
			l.link(row, other)
			l.link(other, row)
			l.laterPairs = append(l.laterPairs, pair{row, other})
		}
	}
	l.found = found
}
