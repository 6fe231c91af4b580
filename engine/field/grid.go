package field

import "math"

// grid finds the balls that overlap a given one. Its cells cover a region; balls outside go in the edge cells.
type grid struct {
	region  *region
	largest float64 // no member has a larger radius
	cells   [3]int
	scale   point // cells per unit of length
	balls   []ball
	// Each cell is a list. Both hold an index plus one, so that 0 ends it.
	first, next []int32
}

func newGrid(r *region, capacity int, largest float64) *grid {
	g := &grid{region: r, largest: largest, balls: make([]ball, 0, capacity), next: make([]int32, 0, capacity)}
	extent := r.hi.minus(r.lo)
	mostCells := float64(3 * capacity)
	if r.isShell() { // most cells will lie in the hole
		mostCells = max(mostCells, min(16*mostCells, 1<<24))
	}
	for width := 2 * largest; ; width *= 1.1 {
		along := func(axis int) float64 { return max(1, math.Floor(extent[axis]/width)) }
		if along(0)*along(1)*along(2) <= max(1, mostCells) {
			g.cells = [3]int{int(along(0)), int(along(1)), int(along(2))}
			g.scale = point{along(0) / extent[0], along(1) / extent[1], along(2) / extent[2]}
			break
		}
	}
	g.first = make([]int32, g.cells[0]*g.cells[1]*g.cells[2])
	return g
}

func (g *grid) column(axis int, x float64) int {
	column := (x - g.region.lo[axis]) * g.scale[axis]
	switch last := g.cells[axis] - 1; {
	case column >= float64(last):
		return last
	case column > 0:
		return int(column)
	}
	return 0
}

func (g *grid) cellOf(p point) int {
	return (g.column(2, p[2])*g.cells[1]+g.column(1, p[1]))*g.cells[0] + g.column(0, p[0])
}

func (g *grid) add(b ball) {
	head := &g.first[g.cellOf(b.at)]
	g.balls, g.next = append(g.balls, b), append(g.next, *head)
	*head = int32(len(g.balls))
}

func (g *grid) move(i int, to point) {
	link, head := &g.first[g.cellOf(g.balls[i].at)], &g.first[g.cellOf(to)]
	g.balls[i].at = to
	if link == head {
		return
	}
	for int(*link) != i+1 {
		link = &g.next[*link-1]
	}
	*link = g.next[i]
	g.next[i], *head = *head, int32(i+1)
}

// blocks reports whether any member overlaps b.
func (g *grid) blocks(b ball) bool {
	return !g.eachOverlap(b, func(int, point) bool { return false })
}

// eachOverlap visits the members that overlap b, with the offset from each to b, while visit returns true.
// It returns false if it was stopped.
func (g *grid) eachOverlap(b ball, visit func(i int, offset point) bool) bool {
	r := g.region
	if !r.wraps {
		return g.eachDirectOverlap(b, visit)
	}
	// Members lie within half a period of the centre, so only the images that reach in there count.
	var lo, hi [3]int
	reach := float64((b.radius + g.largest) * (1 + clearance))
	for axis, x := range b.at.minus(r.center) {
		if x+reach > half(r.period[axis]) {
			lo[axis] = -1
		}
		if x-reach < -half(r.period[axis]) {
			hi[axis] = 1
		}
	}
	for z := lo[2]; z <= hi[2]; z++ {
		for y := lo[1]; y <= hi[1]; y++ {
			for x := lo[0]; x <= hi[0]; x++ {
				shift := point{float64(x) * r.period[0], float64(y) * r.period[1], float64(z) * r.period[2]}
				if !g.eachDirectOverlap(ball{b.at.plus(shift, 1), b.radius}, visit) {
					return false
				}
			}
		}
	}
	return true
}

func (g *grid) eachDirectOverlap(b ball, visit func(i int, offset point) bool) bool {
	reach := float64((b.radius + g.largest) * (1 + clearance))
	x, y, z := b.at[0], b.at[1], b.at[2]
	x0, x1 := g.column(0, x-reach), g.column(0, x+reach)
	y0, y1 := g.column(1, y-reach), g.column(1, y+reach)
	for layer, z1 := g.column(2, z-reach), g.column(2, z+reach); layer <= z1; layer++ {
		for row := y0; row <= y1; row++ {
			start := (layer*g.cells[1] + row) * g.cells[0]
			for _, link := range g.first[start+x0 : start+x1+1] {
				for ; link != 0; link = g.next[link-1] {
					other := &g.balls[link-1]
					dx, dy, dz := x-other.at[0], y-other.at[1], z-other.at[2]
					touching := (b.radius + other.radius) * (1 + clearance)
					if squared(dx, dy, dz) < touching*touching && !visit(int(link-1), point{dx, dy, dz}) {
						return false
					}
				}
			}
		}
	}
	return true
}
