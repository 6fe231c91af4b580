package expr

import (
	"math"
	"slices"
	"sync"

	"rubble/engine/physics/near"
	"rubble/engine/physics/pair"
	"rubble/engine/world"
)

// Program is a function of the inputs. It never changes, and its methods are safe to call concurrently.
type Program struct {
	nodes   []node
	sound   int32
	results []int32

	// The nodes by when they run.
	shared, given, each []int32
	loops               map[uint16]*rounds

	homes []int // by node: its column
	width int   // how many columns there are

	readsWorld, isSteady bool
}

// plan sorts the nodes by when they run.
func (p *Program) plan() {
	p.isSteady = true
	for i, n := range p.nodes {
		index := int32(i)
		p.readsWorld = p.readsWorld || n.op > load && n.op <= repeat || n.op == load && (Input(n.detail) == Self || Input(n.detail) == Other)
		switch {
		case !n.varies:
			p.shared, p.isSteady = append(p.shared, index), p.isSteady && (n.op == constant || n.op >= call)
		case n.op == load:
			p.given = append(p.given, index)
		case n.loop == 0:
			p.each = append(p.each, index)
		default:
			p.planLoop(index)
		}
	}
	p.houseNodes()
}

// houseNodes gives a node the column of one that is no longer needed, so that few columns stay in the nearest cache.
// Only plain operations at one level, outside loops or within the same, hand theirs on.
func (p *Program) houseNodes() {
	const forever = math.MaxInt
	isPlain := func(n *node) bool { return n.varies && (n.op == read || n.op >= call) }
	lastUse := make([]int, len(p.nodes))
	for i := range p.nodes {
		n := &p.nodes[i]
		for _, operand := range n.operands[:n.arity] {
			if given := &p.nodes[operand]; !isPlain(n) || !isPlain(given) || given.loop != n.loop {
				lastUse[operand] = forever
			}
			lastUse[operand] = max(lastUse[operand], i)
		}
	}
	for _, kept := range append([]int32{p.sound}, p.results...) {
		lastUse[kept] = forever
	}
	p.homes = make([]int, len(p.nodes))
	free := map[uint16][]int{}
	for i := range p.nodes {
		n := &p.nodes[i]
		for _, operand := range n.operands[:n.arity] {
			if lastUse[operand] == i {
				free[n.loop], lastUse[operand] = append(free[n.loop], p.homes[operand]), forever
			}
		}
		if homes := free[n.loop]; isPlain(n) && len(homes) > 0 {
			p.homes[i], free[n.loop] = homes[len(homes)-1], homes[:len(homes)-1]
		} else {
			p.homes[i] = p.width
			p.width++
		}
	}
}

func (p *Program) planLoop(index int32) {
	n := &p.nodes[index]
	if p.loops == nil {
		p.loops = map[uint16]*rounds{}
	}
	if p.loops[n.loop] == nil {
		p.loops[n.loop] = &rounds{offsets: [3]int32{-1, -1, -1}, slot: -1}
	}
	switch loop := p.loops[n.loop]; n.op {
	case neighbor:
		loop.slot = index
	case offset:
		loop.offsets[n.detail] = index
	case enter, carry:
		loop.first = append(loop.first, index)
		if n.arity == 2 {
			loop.carried = append(loop.carried, index)
		}
	default:
		loop.each = append(loop.each, index)
	}
}

// Equal reports whether two programs, either of which may be nil, consist of the same operations.
func (p *Program) Equal(other *Program) bool {
	if p == nil || other == nil {
		return p == other
	}
	return slices.Equal(p.nodes, other.nodes) && p.sound == other.sound && slices.Equal(p.results, other.results)
}

// ReadsWorld reports whether the program needs more of the bodies than its inputs hold: their slots, and a view.
func (p *Program) ReadsWorld() bool { return p.readsWorld }

// So many bodies, or pairs, pass through an operation at once: few enough that the columns stay in the nearest cache.
// A potential's program is usually the shorter.
const lanes, pairLanes = 128, pair.Chunk

type column [pairLanes]float64

// workspace holds a column for each node of a program.
type workspace struct {
	program   *Program
	view      *near.View
	memory    []column
	columns   []*column // by node
	filled    int       // lanes, of the columns that are the same for all bodies
	unused    column
	neighbors neighbors
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// open returns a workspace for up to count bodies at a time, in which all that they share has been worked out.
func (p *Program) open(view *near.View, time float64, count int) *workspace {
	w, _ := workspaces.Get().(*workspace)
	w.view = view
	if w.program == p && p.isSteady && w.filled >= count {
		return w
	}
	w.program, w.filled, w.memory, w.columns = p, count, slices.Grow(w.memory[:0], p.width)[:p.width], w.columns[:0]
	for _, home := range p.homes {
		w.columns = append(w.columns, &w.memory[home])
	}
	for _, index := range p.shared {
		n, out := &p.nodes[index], w.columns[index]
		switch n.op {
		case constant:
			out[0] = math.Float64frombits(n.detail)
		case load:
			out[0] = time
		case find:
			slot, _ := view.Bodies.Slot(world.ID(n.detail))
			out[0] = float64(min(int(slot), len(view.Bodies.ID)-1))
		case number:
			out[0] = numberOf(view.Bodies, Field(n.detail), n.name)
		default:
			w.run([]int32{index}, 1)
		}
		for lane := range out[:count] {
			out[lane] = out[0]
		}
	}
	return w
}

func (w *workspace) close() {
	w.view = nil
	workspaces.Put(w)
}

// run works out some nodes for the first lanes.
func (w *workspace) run(indices []int32, count int) {
	nodes, columns := w.program.nodes, w.columns
	for _, index := range indices {
		n, out := &nodes[index], columns[index]
		switch x := columns[n.operands[0]]; n.op {
		case read:
			readField(out[:count], x[:], w.view, Field(n.detail))
		case repeat:
			w.repeat(n, count)
		case after:
			w.leaveLoop(out, columns[n.operands[1]])
		default:
			n.over(count, out, x, columns[n.operands[1]], columns[n.operands[2]])
		}
	}
}

// pass runs the program on count lanes, whose inputs fill supplies. It returns how many come before the first that fails.
func (w *workspace) pass(count int, fill func(input Input, out []float64)) (passed int) {
	p := w.program
	for _, index := range p.given {
		fill(Input(p.nodes[index].detail), w.columns[index][:count])
	}
	w.run(p.each, count)
	sound := w.columns[p.sound][:count]
	if !p.nodes[p.sound].varies {
		sound = sound[:1]
	}
	if failed := slices.Index(sound, 0); failed >= 0 {
		return failed
	}
	return count
}

func (w *workspace) result(i, count int) []float64 { return w.columns[w.program.results[i]][:count] }
