package field

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"rubble/engine/world"
)

// Obstacles is the bodies that are there already. A list takes time for each of them, and a search for each new body.
type Obstacles struct {
	List []Obstacle
	// Touch reports whether a sphere meets one, across a wrapping boundary too. It may be nil.
	Touch func(pos world.Vec3, radius float64) bool
}

// obstacleSet has a grid for each class of size, largest first, so that one giant does not widen every search.
type obstacleSet struct {
	grids []*grid
	touch func(pos world.Vec3, radius float64) bool
}

// newObstacleSet keeps the obstacles that reach into the region. Those up to the radius small share a class.
func newObstacleSet(obstacles Obstacles, r *region, small float64) obstacleSet {
	classes := map[int][]ball{}
	for _, obstacle := range obstacles.List {
		b := ball{pointOf(obstacle.Pos), obstacle.Radius}
		if r.wraps {
			b.at = r.imageNear(b.at, r.center)
		}
		if r.isReachedBy(b) {
			_, exponent := math.Frexp(max(1, b.radius/small))
			classes[-exponent] = append(classes[-exponent], b)
		}
	}
	set := obstacleSet{touch: obstacles.Touch}
	for _, class := range slices.Sorted(maps.Keys(classes)) {
		largest := slices.MaxFunc(classes[class], func(a, b ball) int { return cmp.Compare(a.radius, b.radius) })
		g := newGrid(r, len(classes[class]), max(0, largest.radius))
		for _, b := range classes[class] {
			g.add(b)
		}
		set.grids = append(set.grids, g)
	}
	return set
}

func (s obstacleSet) blocks(b ball) bool {
	return s.touch != nil && s.touch(b.at.vec3(), b.radius*(1+clearance)) ||
		slices.ContainsFunc(s.grids, func(g *grid) bool { return g.blocks(b) })
}

func (s obstacleSet) isEmpty() bool { return s.touch == nil && len(s.grids) == 0 }

func (r *region) isReachedBy(b ball) bool {
	for axis, x := range b.at {
		if x+b.radius < r.lo[axis] || x-b.radius > r.hi[axis] {
			return false
		}
	}
	return true
}
