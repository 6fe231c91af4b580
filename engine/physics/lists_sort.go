package physics

import (
	"slices"

	"rubble/engine/world"
)

// sorting is the scratch space for putting the rows in cell order.
type sorting struct {
	key, order []int32
	widest     []float64 // by block
	spareTrait []world.Trait
}

// binder gives a body its bound.
type binder func(*world.Motion) sphere

// gridSpread is how many times the typical bound a bound in the grid may be.
const gridSpread = 3

// countCells shapes the grid and counts the bodies of each cell. After the cells come the large bodies, the untested
// and the removed. It returns how many others the average body shares its cell with.
func (l *lists) countCells(team Team, sample *sample, bind binder) (crowding float64) {
	motion, trait, g := l.bodies.Motion, l.bodies.Trait, &l.grid
	limit := gridSpread * sample.quantile(0.5, func(m *world.Motion) float64 { return bind(m).radius })
	l.widest = resized(l.widest, blocksOf(len(motion), blockRows))
	l.bound = resized(l.bound, len(motion))
	overRows(team, len(motion), func(block int, from, to int32) {
		widest := 0.0
		for row := from; row < to; row++ {
			bound := bind(&motion[row])
			if l.bound[row] = bound; bound.radius > widest && bound.radius <= limit {
				widest = bound.radius
			}
		}
		l.widest[block] = widest
	})
	widest := limit / gridSpread
	for _, radius := range l.widest {
		widest = max(widest, radius)
	}
	lo, hi := sample.extent()
	g.shape(l.box, lo, hi, widest, sample.tested)

	cells := g.cellCount()
	l.key = resized(l.key, len(motion))
	overRows(team, len(motion), func(_ int, from, to int32) {
		for row := from; row < to; row++ {
			switch flags := trait[row].Flags; {
			case flags&world.Removed != 0:
				l.key[row] = cells + 2
			case flags&world.Untested != 0:
				l.key[row] = cells + 1
			case l.bound[row].radius > limit:
				l.key[row] = cells
			default:
				l.key[row] = g.cellOf(l.bound[row].center)
			}
		}
	})

	// Counts go two places up, so that sortRows leaves each cell's start at its own index.
	g.start = resized(g.start, int(cells)+5)
	clear(g.start)
	counts := g.start[2:]
	for _, key := range l.key {
		counts[key]++
	}
	others := 0
	for _, count := range counts[:cells] {
		others += int(count) * int(count-1)
	}
	return float64(others) / float64(max(sample.tested, 1))
}

// sortRows puts the rows in the order that countCells found, drops the removed, and stores each one's bound.
// It needs room for every body's velocity.
func (l *lists) sortRows(team Team, bind binder, velocities []vec3) {
	b, g := l.bodies, &l.grid
	for i := 1; i < len(g.start); i++ {
		g.start[i] += g.start[i-1]
	}
	l.order = resized(l.order, len(l.key))
	next := g.start[1:]
	for row, key := range l.key {
		l.order[next[key]] = int32(row)
		next[key]++
	}
	inCells, count := g.start[g.cellCount()], b.Len()
	// The new bounds are not known yet, so their room carries the positions across.
	l.bound, l.entry, l.spareTrait = l.bound[:count], resized(l.entry, count), resized(l.spareTrait, count)
	overRows(team, count, func(_ int, from, to int32) {
		bounds, vels, traits := l.bound[from:to], velocities[from:to], l.spareTrait[from:to]
		for i, old := range l.order[from:to] {
			m := &b.Motion[old]
			bounds[i], vels[i], traits[i] = sphere{m.Pos, m.Radius}, m.Vel, b.Trait[old]
		}
	})
	b.Motion, b.Trait, l.spareTrait = b.Motion[:count], l.spareTrait, b.Trait
	g.allot(int(inCells))
	overRows(team, count, func(_ int, from, to int32) {
		for row := from; row < to; row++ {
			m, trait, bound := &b.Motion[row], &b.Trait[row], &l.bound[row]
			m.Pos, m.Radius, m.Vel = bound.center, bound.radius, velocities[row]
			trait.Flags &^= world.Coasting
			b.Row[trait.Slot] = row
			if *bound = bind(m); row < inCells {
				g.store(row, *bound)
			} else if l.entry[row] = unlisted; trait.Flags&world.Untested != 0 {
				bound.radius = -1
			}
		}
	})
}

// sample is a few tested bodies that stand for all, so that outliers do not shape the grid.
type sample struct {
	motions []world.Motion
	tested  int
	values  []float64
}

const sampleSize = 128

func (s *sample) take(bodies *world.Bodies, tested int) {
	s.motions, s.tested = s.motions[:0], tested
	// An odd stride does not fall in with the rows of a lattice or the parts of a molecule as easily.
	for row, stride := 0, tested/sampleSize|1; row < len(bodies.Trait); {
		if bodies.Trait[row].Flags&world.Untested != 0 {
			row++
			continue
		}
		s.motions = append(s.motions, bodies.Motion[row])
		row += stride
	}
	if len(s.motions) == 0 {
		s.motions = append(s.motions, world.Motion{Radius: 1})
	}
}

func (s *sample) sorted(of func(*world.Motion) float64) []float64 {
	s.values = s.values[:0]
	for i := range s.motions {
		s.values = append(s.values, of(&s.motions[i]))
	}
	slices.Sort(s.values)
	return s.values
}

func (s *sample) quantile(share float64, of func(*world.Motion) float64) float64 {
	return s.sorted(of)[int(share*float64(len(s.motions)-1))]
}

// extent returns the corners of a box around nearly all of the bodies.
func (s *sample) extent() (lo, hi vec3) {
	for axis := range 3 {
		values := s.sorted(func(m *world.Motion) float64 { return m.Pos.At(axis) })
		outliers := len(values) / 32
		first, last := values[outliers], values[len(values)-1-outliers]
		margin := (last - first) / 12
		lo, hi = lo.With(axis, first-margin), hi.With(axis, last+margin)
	}
	return lo, hi
}
