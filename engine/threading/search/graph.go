package search

import "slices"

// graph is the states that a search has found, and the moves between them.
type graph struct {
	ids    map[digest]int32
	nodes  []node
	visits []visit // in order of the preemptions needed
}

type node struct {
	state   *state // until its edges are known
	edges   []edge
	visited uint64 // a bit for each thread that has moved into it, as that decides which move is a preemption
}

type edge struct {
	move
	to int32
}

// visit is an arrival at a node.
type visit struct {
	node int32
	from int32 // the visit before, or -1
	move
}

func (g *graph) nodeOf(key digest, s *state) int32 {
	id, known := g.ids[key]
	if !known {
		id = int32(len(g.nodes))
		g.ids[key], g.nodes = id, append(g.nodes, node{state: s})
	}
	return id
}

func (g *graph) isMarked(v visit) bool { return g.nodes[v.node].visited>>(v.thread%64)&1 != 0 }

// mark adds a visit, and reports whether it is the first of its kind.
func (g *graph) mark(v visit) bool {
	if g.isMarked(v) {
		return false
	}
	g.nodes[v.node].visited |= 1 << (v.thread % 64)
	g.visits = append(g.visits, v)
	return true
}

func (g *graph) orderTo(at int32) (order []move) {
	for v := g.visits[at]; v.from >= 0; v = g.visits[v.from] {
		order = append(order, v.move)
	}
	slices.Reverse(order)
	return order
}

// endlessOrder returns an order after which the program can never end, or nil.
func (g *graph) endlessOrder() []move {
	mayEnd := g.mayEnd()
	at := slices.IndexFunc(g.visits, func(v visit) bool { return !mayEnd[v.node] })
	if at < 0 {
		return nil
	}
	// The threads go on in turns until they come round, which shows their loops.
	order, seen := g.orderTo(int32(at)), map[edge]bool{}
	for last := (edge{g.visits[at].move, g.visits[at].node}); !seen[last]; {
		seen[last] = true
		edges := g.nodes[last.to].edges
		last = edges[max(0, slices.IndexFunc(edges, func(e edge) bool { return e.thread > last.thread }))]
		order = append(order, last.move)
	}
	return order
}

// mayEnd marks the nodes that lead to one with no edges: an end, or a state that the search did not get to.
func (g *graph) mayEnd() []bool {
	starts := make([]int32, len(g.nodes)+1) // of each node's sources
	for _, n := range g.nodes {
		for _, e := range n.edges {
			starts[e.to]++
		}
	}
	for id := range g.nodes {
		starts[id+1] += starts[id]
	}
	sources, marked := make([]int32, starts[len(g.nodes)]), make([]bool, len(g.nodes))
	var queue []int32
	for id, n := range g.nodes {
		for _, e := range n.edges {
			starts[e.to]--
			sources[starts[e.to]] = int32(id)
		}
		if len(n.edges) == 0 {
			marked[id], queue = true, append(queue, int32(id))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, source := range sources[starts[queue[0]]:starts[queue[0]+1]] {
			if !marked[source] {
				marked[source], queue = true, append(queue, source)
			}
		}
	}
	return marked
}
