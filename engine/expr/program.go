package expr

import (
	"math"
	"slices"
	"sync"

	"rubble/engine/physics/near"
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

// lanes is how many bodies pass through an operation at once: few enough that the columns stay in the nearest cache.
const lanes = 128

type column [lanes]float64

// workspace holds a column for each node of a program.
type workspace struct {
	program   *Program
	view      *near.View
	columns   []column
	filled    int // lanes, of the columns that are the same for all bodies
	unused    column
	neighbors neighbors
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// open returns a workspace for up to count bodies at a time, in which all that they share has been worked out.
func (p *Program) open(view *near.View, time float64, count int) *workspace {
	w, _ := workspaces.Get().(*workspace)
	w.view, count = view, min(count, lanes)
	if w.program == p && p.isSteady && w.filled >= count {
		return w
	}
	w.program, w.filled, w.columns = p, count, slices.Grow(w.columns[:0], len(p.nodes))[:len(p.nodes)]
	for _, index := range p.shared {
		n, out := &p.nodes[index], &w.columns[index]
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
		n, out := &nodes[index], &columns[index]
		switch x := &columns[n.operands[0]]; n.op {
		case read:
			readField(out[:count], x[:], w.view, Field(n.detail))
		case repeat:
			w.repeat(n, count)
		case after:
			w.leaveLoop(out, &columns[n.operands[1]])
		default:
			n.over(count, out, x, &columns[n.operands[1]], &columns[n.operands[2]])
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
