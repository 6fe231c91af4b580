package solver

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
)

// islands groups the constraints that are joined by free bodies, in the order of each group's first constraint.
type islands struct {
	groups
	first   []int32 // by row: the body's first constraint, counted from 1; all 0 between calls
	parents []int32 // by constraint: a union-find forest, in which a parent is never later than its child
}

func (l *islands) find(s *scene.Scene, constraints []Constraint) {
	l.first, l.parents = blocks.Resized(l.first, len(s.Bodies.Motion)), blocks.Resized(l.parents, len(constraints))
	for i := range constraints {
		l.parents[i] = int32(i)
		for _, row := range [2]int32{constraints[i].A, constraints[i].B} {
			switch {
			case !free(s, row):
			case l.first[row] == 0:
				l.first[row] = int32(i + 1)
			default:
				a, b := l.root(l.first[row]-1), l.root(int32(i))
				l.parents[max(a, b)] = min(a, b)
			}
		}
	}
	clear(l.first)
	// Each parent gives way to the number of its island.
	count := int32(0)
	for i, parent := range l.parents {
		if parent == int32(i) {
			l.parents[i] = count
			count++
		} else {
			l.parents[i] = l.parents[parent]
		}
	}
	l.sort(l.parents, int(count))
}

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

func (g *groups) count() int { return len(g.starts) - 2 }

func (g *groups) members(key int) []int32 { return g.order[g.starts[key]:g.starts[key+1]] }
