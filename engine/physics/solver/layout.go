package solver

import (
	"math"

	"rubble/engine/physics/blocks"
)

const (
	// An island of leastTiled constraints is cut into slabs, with about tileSize of them in each.
	leastTiled, tileSize = 4096, 2048
	// openBatches is how many of a tile's latest batches a constraint may join.
	openBatches = 6
	// unused marks a lane without a constraint, and a place without a body.
	unused = -1
)

// layout says in which tile, batch and lane each constraint of an island lies, and at which place each body.
//
// The constraints of a tile join bodies of one slab to those of the same or the next, so tiles two apart share no body.
// The last tile has all others, and then those against walls and fixed bodies, so that these hold after every sweep.
type layout struct {
	tiles []tile
	seats []seats // by batch
	rows  []int32 // by place; a side that is not free has a place for each of its constraints, with the row unused

	keys   []int32
	byTile groups
}

// tile is a range of batches, and of the places that it was the first to use. The first place is for its unused lanes.
type tile struct {
	from, to           int
	fromPlace, toPlace int
	change             change // of its last sweep
}

// seats is the constraints of a batch, which share no body.
type seats struct {
	a, b, constraint [lanes]int32
	taken            int
}

func (l *layout) arrange(p *problem, members []int32) {
	cut := newSlabs(p, members)
	l.keys = l.keys[:0]
	for _, index := range members {
		l.keys = append(l.keys, cut.keyOf(p, &p.constraints[index]))
	}
	l.byTile.sort(l.keys, int(cut.count)+2)
	l.tiles, l.seats, l.rows = l.tiles[:0], l.seats[:0], l.rows[:0]
	for key := range int(cut.count) + 1 {
		t := tile{from: len(l.seats), fromPlace: len(l.rows)}
		l.rows = append(l.rows, unused)
		l.seatAll(p, &t, members, key)
		if key == int(cut.count) {
			l.seatAll(p, &t, members, key+1)
		}
		t.to, t.toPlace = len(l.seats), len(l.rows)
		l.tiles = append(l.tiles, t)
	}
	for _, row := range l.rows {
		if row != unused {
			p.places[row] = 0
		}
	}
}

// seatAll gives each constraint of a key the first lane in which it meets no other of its bodies.
func (l *layout) seatAll(p *problem, t *tile, members []int32, key int) {
	first, spare := len(l.seats), int32(t.fromPlace)
	for _, member := range l.byTile.members(key) {
		c := &p.constraints[members[member]]
		a, b := l.placeOf(p, c.A), l.placeOf(p, c.B)
		at := max(first, len(l.seats)-openBatches)
		for at < len(l.seats) && !l.seats[at].admits(a, b) {
			at++
		}
		if at == len(l.seats) {
			idle := [lanes]int32{spare, spare, spare, spare}
			l.seats = append(l.seats, seats{a: idle, b: idle})
		}
		s := &l.seats[at]
		s.a[s.taken], s.b[s.taken], s.constraint[s.taken] = a, b, members[member]
		s.taken++
	}
}

func (s *seats) admits(a, b int32) bool {
	if s.taken == lanes {
		return false
	}
	for lane := range s.taken {
		if s.a[lane] == a || s.a[lane] == b || s.b[lane] == a || s.b[lane] == b {
			return false
		}
	}
	return true
}

func (l *layout) placeOf(p *problem, row int32) int32 {
	if !free(p.scene, row) {
		l.rows = append(l.rows, unused)
		return int32(len(l.rows) - 1)
	}
	if p.places[row] == 0 {
		l.rows = append(l.rows, row)
		p.places[row] = int32(len(l.rows))
	}
	return p.places[row] - 1
}

// inTurn calls job for each tile, and never at once for two that share a body.
func (l *layout) inTurn(team blocks.Team, job func(*tile)) {
	last := len(l.tiles) - 1
	for parity := range min(last, 2) {
		team.Run(last/2, func(i int) { job(&l.tiles[2*i+parity]) })
	}
	job(&l.tiles[last])
}

// atOnce calls job for each tile, side by side.
func (l *layout) atOnce(team blocks.Team, job func(*tile)) {
	if len(l.tiles) == 1 {
		job(&l.tiles[0])
		return
	}
	team.Run(len(l.tiles), func(i int) { job(&l.tiles[i]) })
}

// slabs cuts an island across its longest side.
type slabs struct {
	count       int32 // a multiple of 4, so that each half divides between two threads; 0 for a small island
	axis        int
	from, width float64
}

func newSlabs(p *problem, members []int32) (cut slabs) {
	if len(members) < leastTiled {
		return cut
	}
	const samples = 1024
	low, high, reach := [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)}, [3]float64{math.Inf(-1), math.Inf(-1), math.Inf(-1)}, 0.0
	for i := range samples {
		c := &p.constraints[members[i*len(members)/samples]]
		for axis := range low {
			at := p.scene.Bodies.Motion[c.A].Pos.At(axis)
			low[axis], high[axis] = min(low[axis], at), max(high[axis], at)
		}
		reach += (c.ArmA + c.ArmB) / samples
	}
	for axis := range low {
		if high[axis]-low[axis] > high[cut.axis]-low[cut.axis] {
			cut.axis = axis
		}
	}
	// In slabs much thinner than two typical constraints are long, many would skip one.
	length := high[cut.axis] - low[cut.axis]
	cut.count = 4 * int32(max(1, min(float64(len(members))/tileSize, length/(2*reach+math.SmallestNonzeroFloat64))/4))
	cut.from, cut.width = low[cut.axis], max(length/float64(cut.count), math.SmallestNonzeroFloat64)
	return cut
}

// keyOf returns a constraint's tile, or one more than the last for a side that is not free.
func (cut *slabs) keyOf(p *problem, c *Constraint) int32 {
	if !free(p.scene, c.A) || !free(p.scene, c.B) {
		return cut.count + 1
	}
	if cut.count == 0 {
		return 0
	}
	slab := func(row int32) int32 {
		return int32(min(max((p.scene.Bodies.Motion[row].Pos.At(cut.axis)-cut.from)/cut.width, 0), float64(cut.count-1)))
	}
	if a, b := slab(c.A), slab(c.B); max(a, b)-min(a, b) <= 1 {
		return min(a, b)
	}
	return cut.count
}
