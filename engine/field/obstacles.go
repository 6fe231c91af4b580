package field

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// obstacleSet has a grid for each class of size, largest first, so that one giant does not widen every search.
type obstacleSet []*grid

// newObstacleSet keeps the obstacles that reach into the region. Those up to the radius small share a class.
func newObstacleSet(obstacles []Obstacle, r *region, small float64) obstacleSet {
	classes := map[int][]ball{}
	for _, obstacle := range obstacles {
		b := ball{pointOf(obstacle.Pos), obstacle.Radius}
		if r.wraps {
			b.at = r.imageNear(b.at, r.center)
		}
		if r.isReachedBy(b) {
			_, exponent := math.Frexp(max(1, b.radius/small))
			classes[-exponent] = append(classes[-exponent], b)
		}
	}
	var set obstacleSet
	for _, class := range slices.Sorted(maps.Keys(classes)) {
		largest := slices.MaxFunc(classes[class], func(a, b ball) int { return cmp.Compare(a.radius, b.radius) })
		g := newGrid(r, len(classes[class]), max(0, largest.radius))
		for _, b := range classes[class] {
			g.add(b)
		}
		set = append(set, g)
	}
	return set
}

func (s obstacleSet) blocks(b ball) bool {
	return slices.ContainsFunc(s, func(g *grid) bool { return g.blocks(b) })
}

func (r *region) isReachedBy(b ball) bool {
	for axis, x := range b.at {
		if x+b.radius < r.lo[axis] || x-b.radius > r.hi[axis] {
			return false
		}
	}
	return true
}
