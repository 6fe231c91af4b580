package expr

import (
	"slices"

	"rubble/engine/physics/near"
	"rubble/engine/world"
)

// Loop records a loop over each body's neighbours, in order of creation. Loops do not nest.
// Its values may be used only up to End, and what it carries can be had from After.
type Loop struct {
	Neighbor Value // its slot
	Offset   [3]Value

	b     *Builder
	id    uint16
	ended Value
}

// Loop begins a loop. One that is never ended costs nothing.
func (b *Builder) Loop() *Loop {
	b.loops++
	l := &Loop{b: b, id: b.loops, Neighbor: b.add(node{op: neighbor, loop: b.loops, varies: true})}
	for axis := range l.Offset {
		l.Offset[axis] = b.add(node{op: offset, loop: l.id, varies: true, detail: uint64(axis)})
	}
	return l
}

// Carry returns a value that is first in the first round, and in each later one what Pass gave it in the round before.
func (l *Loop) Carry(first Value) Value {
	index := l.b.indexIn(0, first)
	return l.b.addAnew(node{op: carry, loop: l.id, varies: true, arity: 1, operands: [5]int32{index}})
}

// Pass says what a carried value is in the next round.
func (l *Loop) Pass(carried, next Value) {
	b := l.b
	if next == carried {
		return
	}
	if next.node != 0 && b.nodes[next.node-1].op == carry { // it may be replaced first
		next = b.add(node{op: choose}, one, next, next)
	}
	index := b.indexIn(l.id, next)
	if n := &b.nodes[carried.node-1]; n.op == carry {
		n.arity, n.operands[1] = 2, index
	}
}

// End says who the neighbours are: all but the body in the slot self that lie within a distance of center.
// There are none if the distance is negative.
func (l *Loop) End(self Value, center [3]Value, distance Value) {
	n := node{op: repeat, detail: uint64(l.id), varies: true, arity: 5}
	for i, v := range [...]Value{center[0], center[1], center[2], distance, self} {
		n.operands[i] = l.b.indexIn(0, v)
	}
	l.ended = l.b.addAnew(n)
}

// After returns what a carried value is once the loop has ended.
func (l *Loop) After(carried Value) Value {
	return l.b.addAnew(node{op: after, varies: true, arity: 2, operands: [5]int32{l.ended.node - 1, carried.node - 1}})
}

// rounds is a loop's nodes, by what they do.
type rounds struct {
	first   []int32 // set before the first round
	each    []int32
	carried []int32
	offsets [3]int32 // -1 if not needed, as for neighbor
	slot    int32
}

// neighbors is the memory for running a loop. The lanes are sorted by their number of neighbours, so those that are
// still in the loop are always the first.
type neighbors struct {
	search       near.Search
	slots        []int32
	found, lanes []lane // in the order outside, and sorted
	keys, sorted []int32
}

type lane struct {
	outside     int // its place there
	first, size int // in slots
	center      world.Vec3
	mayWrap     bool // the way to a neighbour may cross a face
}

// findNeighbors fills the lanes, and returns the positions by slot.
func (w *workspace) findNeighbors(n *node, count int) (points []world.Vec3) {
	at := func(operand, lane int) float64 { return w.columns[n.operands[operand]][lane] }
	all := &w.neighbors
	all.slots, all.found, all.keys = all.slots[:0], all.found[:0], all.keys[:0]
	var grid *near.Grid
	var scale int
	for i := range count {
		l := lane{outside: i, first: len(all.slots), center: world.Vec3{X: at(0, i), Y: at(1, i), Z: at(2, i)}}
		if distance := at(3, i); distance >= 0 && distance <= world.Largest && l.center.InRange() {
			if grid == nil || near.Scale(distance) != scale {
				grid, points = w.view.Grid(distance)
				scale = near.Scale(distance)
			}
			all.slots, l.mayWrap = grid.Around(all.slots, &all.search, l.center, distance), grid.Crossed(l.center, distance) != 0
			if own := slices.Index(all.slots[l.first:], int32(at(4, i))); own >= 0 {
				all.slots = slices.Delete(all.slots, l.first+own, l.first+own+1)
			}
		}
		l.size = len(all.slots) - l.first
		// The low bits of a key say which lane it is.
		all.found, all.keys = append(all.found, l), append(all.keys, int32(i-l.size*lanes))
	}
	all.sorted, all.lanes = all.search.AppendSorted(all.sorted[:0], all.keys), all.lanes[:0]
	for _, key := range all.sorted {
		all.lanes = append(all.lanes, all.found[key&(lanes-1)])
	}
	return points
}

func (w *workspace) repeat(n *node, count int) {
	points := w.findNeighbors(n, count)
	p, all, periods := w.program, &w.neighbors, &w.view.Periods
	loop := p.loops[uint16(n.detail)]
	for _, index := range loop.first {
		out, given := w.columns[index], w.columns[p.nodes[index].operands[0]]
		for i := range all.lanes {
			out[i] = given[all.lanes[i].outside]
		}
	}
	column := func(index int32) *column {
		if index < 0 {
			return &w.unused
		}
		return w.columns[index]
	}
	slots, x, y, z := column(loop.slot), column(loop.offsets[0]), column(loop.offsets[1]), column(loop.offsets[2])
	for round := 0; ; round++ {
		for count > 0 && all.lanes[count-1].size <= round {
			count--
		}
		if count == 0 {
			return
		}
		active, found := all.lanes[:count], all.slots[round:]
		for i := range active {
			l := &active[i]
			slot := found[l.first]
			d := points[slot].Sub(l.center)
			if l.mayWrap {
				d = periods.Offset(l.center, points[slot])
			}
			slots[i], x[i], y[i], z[i] = float64(slot), d.X, d.Y, d.Z
		}
		w.run(loop.each, count)
		for _, index := range loop.carried {
			copy(w.columns[index][:count], w.columns[p.nodes[index].operands[1]][:])
		}
	}
}

// leaveLoop puts a carried column back in the order of the lanes outside.
func (w *workspace) leaveLoop(out, carried *column) {
	for i := range w.neighbors.lanes {
		out[w.neighbors.lanes[i].outside] = carried[i]
	}
}
