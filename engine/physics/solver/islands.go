package solver

import "rubble/engine/physics/blocks"

// islands groups the constraints that are joined by free bodies, in the order of each group's first constraint.
// A last group holds those that are left out.
type islands struct {
	groups
	first   []int32 // by row: the body's first constraint, counted from 1; all 0 between calls
	parents []int32 // by constraint: a union-find forest, in which a parent is never later than its child
}

func (l *islands) find(edges []Edge, rows int) {
	l.first, l.parents = blocks.Resized(l.first, rows), blocks.Resized(l.parents, len(edges))
	l.join(edges)
	clear(l.first)
	// Each parent gives way to the number of its island.
	count := int32(0)
	for i, parent := range l.parents {
		if parent != int32(i) {
			l.parents[i] = l.parents[parent]
		} else if edges[i] != None {
			l.parents[i] = count
			count++
		}
	}
	for i, edge := range edges {
		if edge == None {
			l.parents[i] = count
		}
	}
	l.sort(l.parents, int(count)+1)
}

func (l *islands) join(edges []Edge) {
	for i, edge := range edges {
		own := int32(i)
		l.parents[i] = own
		for _, row := range edge {
			switch {
			case row == Ground:
			case l.first[row] == 0:
				l.first[row] = int32(i + 1)
			default:
				other := l.root(l.first[row] - 1)
				l.parents[max(own, other)], own = min(own, other), min(own, other)
			}
		}
	}
}

func (l *islands) count() int { return max(0, len(l.starts)-3) }

func (l *islands) root(i int32) int32 {
	for l.parents[i] != i {
		l.parents[i] = l.parents[l.parents[i]]
		i = l.parents[i]
	}
	return i
}

// groups is a counting sort of indices by their keys.
type groups struct{ order, starts []int32 }

func (g *groups) sort(keys []int32, count int) {
	g.order, g.starts = blocks.Resized(g.order, len(keys)), blocks.Resized(g.starts, count+2)
	clear(g.starts)
	for _, key := range keys {
		g.starts[key+2]++
	}
	for i := 2; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	for i, key := range keys {
		g.order[g.starts[key+1]] = int32(i)
		g.starts[key+1]++
	}
}

func (g *groups) members(key int) []int32 { return g.order[g.starts[key]:g.starts[key+1]] }
