package expr

import (
	"math"
	"slices"
	"sync"
)

// Path is a list of operations, and the times at which it applies.
type Path struct {
	nodes   []node
	guards  []guard
	bounds  []bound
	results []int32
}

type guard struct {
	node  int32
	holds bool
}

type bound struct {
	node int32
	most float64
}

// Program is a function of the inputs. It never changes, and its methods are safe to call concurrently.
type Program struct{ paths []Path }

// NewProgram returns the program that takes the first path whose assumptions hold. The last takes all other times.
func NewProgram(first Path, others ...Path) *Program {
	return &Program{append([]Path{first}, others...)}
}

// Equal reports whether two programs, either of which may be nil, consist of the same operations.
func (p *Program) Equal(other *Program) bool {
	if p == nil || other == nil {
		return p == other
	}
	return slices.EqualFunc(p.paths, other.paths, func(a, b Path) bool {
		return slices.Equal(a.nodes, b.nodes) && slices.Equal(a.guards, b.guards) &&
			slices.Equal(a.bounds, b.bounds) && slices.Equal(a.results, b.results)
	})
}

// At returns the one result of a restitution program, or false if a requirement is not met.
func (p *Program) At(speed float64) (float64, bool) {
	w, _ := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	path := &p.paths[0]
	w.evaluate(path, speed, true)
	for _, required := range path.bounds {
		if !(math.Abs(w.numbers[required.node]) <= required.most) {
			return 0, false
		}
	}
	return w.numbers[path.results[0]], true
}

func (p *Path) eachRoot(visit func(index *int32)) {
	for i := range p.guards {
		visit(&p.guards[i].node)
	}
	for i := range p.bounds {
		visit(&p.bounds[i].node)
	}
	for i := range p.results {
		visit(&p.results[i])
	}
}

// workspace holds a number and a column for each node.
type workspace struct {
	numbers []float64
	columns []column
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// evaluate computes the numbers of a path that is given a single input: all, or only those that do not vary.
func (w *workspace) evaluate(path *Path, input float64, all bool) {
	w.numbers = slices.Grow(w.numbers[:0], len(path.nodes))[:len(path.nodes)]
	for i := range path.nodes {
		switch n := &path.nodes[i]; {
		case n.varies && !all:
		case n.op == constant:
			w.numbers[i] = math.Float64frombits(n.bits)
		case n.op == load:
			w.numbers[i] = input
		default:
			w.numbers[i] = n.of(w.numbers[n.x], w.numbers[n.y])
		}
	}
}

// choose returns the path for a time, with the numbers that do not vary computed.
func (w *workspace) choose(p *Program, time float64) (path *Path) {
	for i := range p.paths {
		path = &p.paths[i]
		w.evaluate(path, time, false)
		if !slices.ContainsFunc(path.guards, func(g guard) bool { return (w.numbers[g.node] != 0) != g.holds }) {
			break
		}
	}
	return path
}
