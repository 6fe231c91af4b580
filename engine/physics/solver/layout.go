package solver

import (
	"slices"

	"rubble/engine/physics/blocks"
)

const (
	// An island of leastTiled constraints is cut into slabs, with about tileSize of them in each.
	leastTiled, tileSize = 4096, 2048
	// openBatches is how many of a tile's latest batches a constraint may join.
	openBatches = 6
)

// layout says in which tile, batch and lane each constraint of an island lies, and at which place each body.
//
// The constraints of a tile join bodies of one slab to those of the same or the next, so tiles two apart share no body.
// The last tile has all others.
type layout struct {
	tiles    []tile
	rows     []int32 // by place; the ground has a place for each of its constraints
	placed   []Edge  // the members' places
	grounded bool    // some member is against the ground

	members       []int32 // those that it was made for
	keys, oldKeys []int32 // beside them
	byTile        groups
}

// tile is a range of an island's members, and of the places that it looks after. No tile whose turn comes sooner, or at the
// same time, uses those.
type tile struct {
	from, to           int
	fromPlace, toPlace int
	idlePlace          int32   // for its unused lanes
	seats, tieSeats    []seats // by batch
	spare              []seats
	contents
}

// seats is the constraints of a batch, which share no body.
type seats struct {
	a, b, constraint [lanes]int32
	taken            int
}

// arrange lays an island out, and writes its members to order as the tiles have them.
func (l *layout) arrange(team blocks.Team, p *task, members, order []int32) {
	cut := newSlabs(p, members)
	l.keys, l.oldKeys = blocks.Resized(l.oldKeys, len(members)), l.keys
	blocks.Over(team, len(members), func(_ int, from, to int32) { cut.assign(p, members[from:to], l.keys[from:to]) })
	if p.repeated && len(l.tiles) == int(cut.count)+1 && slices.Equal(members, l.members) && slices.Equal(l.keys, l.oldKeys) {
		return
	}
	l.members = append(l.members[:0], members...)
	l.byTile.sort(l.keys, 2*int(cut.count)+2)
	for i, member := range l.byTile.order {
		order[i] = members[member]
	}
	l.place(p, order, int(cut.count)+1)
	l.atOnce(team, func(t *tile) {
		t.seats, t.tieSeats = l.seat(p, t, order, t.seats[:0], false), t.tieSeats[:0]
		if len(p.Ties) > 0 {
			t.spare = l.seat(p, t, order, t.spare[:0], true)
			t.tieSeats = interleaved(t.tieSeats, t.spare)
		}
	})
}

// place makes the tiles, and gives the bodies their places.
func (l *layout) place(p *task, members []int32, tiles int) {
	l.tiles, l.rows, l.placed = blocks.Resized(l.tiles, tiles), l.rows[:0], blocks.Resized(l.placed, len(members))
	for i := range l.tiles {
		t := &l.tiles[i]
		t.from, t.to, t.fromPlace = int(l.byTile.starts[2*i]), int(l.byTile.starts[2*i+2]), len(l.rows)
		t.idlePlace = l.placeOf(p, Ground)
		for member := t.from; member < t.to; member++ {
			edge := p.Edges[members[member]]
			l.placed[member] = Edge{l.placeOf(p, edge[0]), l.placeOf(p, edge[1])}
		}
		t.toPlace = len(l.rows)
		if i%2 == 0 && 0 < i && i < tiles-1 { // it shares bodies with the tile before, and has its turn first
			before := &l.tiles[i-1]
			t.fromPlace, before.toPlace = before.fromPlace, before.fromPlace
		}
	}
	free := 0
	for _, row := range l.rows {
		if row != Ground {
			p.places[row], free = 0, free+1
		}
	}
	l.grounded = len(l.rows) > free+tiles
}

func (l *layout) placeOf(p *task, row int32) int32 {
	if row != Ground && p.places[row] != 0 {
		return p.places[row] - 1
	}
	l.rows = append(l.rows, row)
	if row != Ground {
		p.places[row] = int32(len(l.rows))
	}
	return int32(len(l.rows) - 1)
}

// seat gives each constraint of a tile, or else each tie, the first lane in which it meets no other of its bodies.
func (l *layout) seat(p *task, t *tile, members []int32, all []seats, ties bool) []seats {
	spare, open := t.idlePlace, 0
	for member := t.from; member < t.to; member++ {
		if (p.tie(members[member]) != nil) != ties {
			continue
		}
		a, b := l.placed[member][0], l.placed[member][1]
		for open < len(all) && (all[open].taken == lanes || open < len(all)-openBatches) {
			open++
		}
		at := open
		for at < len(all) && !all[at].admits(a, b) {
			at++
		}
		if at == len(all) {
			idle := [lanes]int32{spare, spare, spare, spare}
			all = append(all, seats{a: idle, b: idle})
		}
		s := &all[at]
		s.a[s.taken], s.b[s.taken], s.constraint[s.taken] = a, b, members[member]
		s.taken++
	}
	return all
}

// interleaved appends batches from several parts of a list by turns. Ties come as they were made, so neighbours in the
// list share bodies, and the processor would have to finish each batch before it could start the next.
func interleaved(to, from []seats) []seats {
	const parts = 4
	stride := blocks.Of(len(from), parts)
	for first := range stride {
		for i := first; i < len(from); i += stride {
			to = append(to, from[i])
		}
	}
	return to
}

func (s *seats) admits(a, b int32) bool {
	for lane := range lanes - 1 {
		if s.a[lane] == a || s.a[lane] == b || s.b[lane] == a || s.b[lane] == b {
			return false
		}
	}
	return s.taken < lanes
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
