package search

import (
	"fmt"
	"slices"

	"rubble/engine/threading"
)

// cycle returns a node that the program can come back to, and the move that sets out from it; or -1.
func (g *graph) cycle() (int32, move) {
	const onPath, done = 1, 2
	type place struct{ node, edge int32 }
	marks, path := make([]uint8, len(g.nodes)), []place{{}}
	for marks[0] = onPath; len(path) > 0; {
		at := &path[len(path)-1]
		edges := g.nodes[at.node].edges
		if int(at.edge) == len(edges) {
			marks[at.node], path = done, path[:len(path)-1]
			continue
		}
		e := edges[at.edge]
		at.edge++
		if marks[e.to] == onPath {
			return at.node, e.move
		}
		if marks[e.to] != done {
			marks[e.to], path = onPath, append(path, place{node: e.to})
		}
	}
	return -1, move{}
}

// spin says where a thread can go round a loop that changes nothing, or returns "".
func (s *searcher) spin(root *state) string {
	node, mv := s.graph.cycle()
	if node < 0 {
		return ""
	}
	at := slices.IndexFunc(s.graph.visits, func(v visit) bool { return v.node == node })
	end, _, _ := s.play(root, s.graph.orderTo(int32(at))) // the search has taken these moves before
	_, step := s.step(end, mv)
	var names threading.Names
	return fmt.Sprintf("%s: %s can go round a loop in which it %s", step.Site, names.Of(step.Thread), names.Step(&step))
}
