package broad

import (
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
	"rubble/engine/portable"
	"rubble/engine/world"
)

// sorter puts the rows in the order of the grid's cells. It holds only scratch.
type sorter struct {
	sample            sample
	key, order        []int32
	sorts             int
	widest            []float64 // by block
	fullest           int32     // the most bodies in a cell,
	sharing           int       // and the sum over the bodies of the others in their cells
	spareTrait        []world.Trait
	spareAcceleration []vec3
}

// gridSpread is how many times the typical bound a bound in the grid may be.
const gridSpread = 3

// A cell costs the square of its count. Bodies leave the grid if theirs holds more than this.
const (
	mostGhostsInCell = 8  // for those that pass through each other
	mostSmallInCell  = 24 // for those that are mostly skin, and for all if sharing is over mostSharing
	mostInCell       = 128
	mostSharing      = 2 * mostPairs
)

// countCells shapes the grid and counts the bodies of each cell. After the cells come the large bodies, the untested
// and the removed. It returns how many others the average body shares its cell with. Ghosts are not counted yet.
func (o *sorter) countCells(team blocks.Team, s *scene.Scene, l *lists, bind binder) (crowding float64) {
	typical := o.sample.quantile(0.5, func(m *world.Motion) float64 { return bind(m).radius })
	// Where the bodies lie far apart, cells for larger ones cost nothing, unless the small ones cluster.
	lo, hi := o.sample.extent()
	sides := hi.Sub(lo)
	if roomy := portable.Cbrt(sides.X*sides.Y*sides.Z/float64(max(o.sample.tested, 1))) / 2; roomy > gridSpread*typical {
		crowding = o.countUpTo(team, s, l, bind, typical, roomy)
		if crowding <= mostCrowding || l.grid.widest <= gridSpread*typical {
			return crowding
		}
	}
	return o.countUpTo(team, s, l, bind, typical, gridSpread*typical)
}

// countUpTo is countCells for a grid that takes the bounds up to a limit.
func (o *sorter) countUpTo(team blocks.Team, s *scene.Scene, l *lists, bind binder, typical, limit float64) float64 {
	motion, trait, g, sample := s.Bodies.Motion, s.Bodies.Trait, &l.grid, &o.sample
	o.widest = blocks.Resized(o.widest, blocks.Of(len(motion), blocks.Rows))
	l.bound = blocks.Resized(l.bound, len(motion))
	blocks.Over(team, len(motion), func(block int, from, to int32) {
		widest := 0.0
		for row := from; row < to; row++ {
			bound := bind(&motion[row])
			l.bound[row] = bound
			if bound.radius > widest && bound.radius <= limit {
				widest = bound.radius
			}
		}
		o.widest[block] = widest
	})
	widest := typical
	for _, radius := range o.widest {
		widest = max(widest, radius)
	}
	lo, hi := sample.extent()
	g.shape(&l.box, lo, hi, widest, sample.tested)

	cells := g.cellCount()
	o.key = blocks.Resized(o.key, len(motion))
	blocks.Over(team, len(motion), func(_ int, from, to int32) {
		for row := from; row < to; row++ {
			switch {
			case trait[row].Flags&world.Removed != 0:
				o.key[row] = cells + 2
			case trait[row].Scratch&world.Untested != 0:
				o.key[row] = cells + 1
			case l.bound[row].radius > limit:
				o.key[row] = cells
			default:
				o.key[row] = g.cellOf(l.bound[row].center)
			}
		}
	})

	// Counts go two places up, so that sortRows leaves each cell's start at its own index.
	g.start = blocks.Resized(g.start, int(cells)+5)
	clear(g.start)
	counts := g.start[2:]
	for _, key := range o.key {
		counts[key]++
	}
	o.countGhosts(s, counts[:cells], -1)
	sharing, fullest, counted := 0, int32(0), 0
	for _, count := range counts[:cells] {
		sharing, fullest, counted = sharing+int(count)*int(count-1), max(fullest, count), counted+int(count)
	}
	o.sharing, o.fullest = sharing, fullest
	return float64(sharing) / float64(max(counted, 1))
}

// countGhosts adds one, or takes one away, for each body in a cell that passes through its like.
func (o *sorter) countGhosts(s *scene.Scene, counts []int32, one int32) {
	if ignoring := &s.Responses.Ignoring; ignoring.AnyGhost() {
		for row, key := range o.key {
			if int(key) < len(counts) && ignoring.Ghost(s.Responses.ClassOf(&s.Bodies.Trait[row])) {
				counts[key] += one
			}
		}
	}
}

// thinCells follows the last countCells, and puts the bodies of crowded cells with the large ones.
func (o *sorter) thinCells(s *scene.Scene, g *grid, skin float64) {
	ignoring, cells, counts := &s.Responses.Ignoring, g.cellCount(), g.start[2:]
	if o.fullest <= mostSmallInCell && !ignoring.AnyGhost() {
		return
	}
	solid := slices.Clone(counts[:cells])
	o.countGhosts(s, counts[:cells], 1)
	all := slices.Clone(counts[:cells])
	for row, key := range o.key {
		if key >= cells {
			continue
		}
		count, most := solid[key], int32(mostInCell)
		if ignoring.Ghost(s.Responses.ClassOf(&s.Bodies.Trait[row])) {
			count, most = all[key], mostGhostsInCell
		} else if s.Bodies.Motion[row].Radius < skin || o.sharing > mostSharing {
			most = mostSmallInCell
		}
		if count > most {
			o.key[row] = cells
			counts[key]--
			counts[cells]++
		}
	}
}

// LastSort returns, by row, where each body was before the rows were last sorted, and how many sorts there have been.
func (p *Phase) LastSort() (before []int32, sorts int) { return p.sorter.order, p.sorter.sorts }

// sortRows puts the rows in the order that countCells found, drops the removed, and stores each one's bound.
func (o *sorter) sortRows(team blocks.Team, s *scene.Scene, l *lists, bind binder) {
	b, g := s.Bodies, &l.grid
	for i := 1; i < len(g.start); i++ {
		g.start[i] += g.start[i-1]
	}
	o.order, o.sorts = blocks.Resized(o.order, len(o.key)), o.sorts+1
	next := g.start[1:]
	for row, key := range o.key {
		o.order[next[key]] = int32(row)
		next[key]++
	}
	o.permute(team, s, l.bound)
	inCells, count := g.rows(), b.Len()
	l.bound, l.entry = l.bound[:count], blocks.Resized(l.entry, count)
	g.allot(int(inCells))
	blocks.Over(team, count, func(_ int, from, to int32) {
		for row := from; row < to; row++ {
			m, trait, bound := &b.Motion[row], &b.Trait[row], &l.bound[row]
			m.Vel = bound.center
			trait.Scratch &^= world.Coasting
			b.Row[trait.Slot] = row
			*bound = bind(m)
			if row < inCells {
				g.store(row, *bound)
				continue
			}
			l.entry[row] = unlisted
			if trait.Scratch&world.Untested != 0 {
				bound.radius = -1
			}
		}
	})
}

// permute puts the rows in their new order, but for the velocities, which it leaves in the centres of carry. A second
// array of motions would take 64 bytes a body, so the old bounds carry first the positions across, then the velocities.
func (o *sorter) permute(team blocks.Team, s *scene.Scene, carry []sphere) {
	b, count := s.Bodies, s.Bodies.Len()
	traits := blocks.Resized(o.spareTrait, count)
	accelerations := blocks.Resized(o.spareAcceleration, min(count, len(s.Acceleration)))
	blocks.Over(team, count, func(_ int, from, to int32) {
		carried, sorted := carry[from:to], traits[from:to]
		for i, old := range o.order[from:to] {
			m := &b.Motion[old]
			carried[i].center, carried[i].radius, sorted[i] = m.Pos, m.Radius, b.Trait[old]
			if len(accelerations) > 0 {
				accelerations[int(from)+i] = s.Acceleration[old]
			}
		}
	})
	blocks.Over(team, count, func(_ int, from, to int32) {
		motions, carried := b.Motion, carry[from:to]
		for i, old := range o.order[from:to] {
			m, c := &motions[int(from)+i], &carried[i]
			m.Pos, m.Radius = c.center, c.radius
			c.center = motions[old].Vel
		}
	})
	b.Motion, b.Trait, o.spareTrait = b.Motion[:count], traits, b.Trait
	s.Acceleration, o.spareAcceleration = accelerations, s.Acceleration
}
