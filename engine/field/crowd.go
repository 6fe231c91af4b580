package field

import "slices"

const (
	// waves is how many classes of size are placed one after the other. The small ones then find the gaps.
	waves = 4
	// triesAmongBodies is how often a body looks for a gap before its neighbours must make way.
	triesAmongBodies = 16
	// triesForRoom is how often it looks for a place in the shape and clear of the obstacles, which cannot be moved.
	triesForRoom = 20_000
)

// crowd is the bodies of a random fill, while they are being placed.
type crowd struct {
	*grid
	obstacles obstacleSet
	rng       *random
	squeezed  []int32 // of every pair that overlaps, at least one is here
}

// fill adds bodies, in gaps where it finds them. It stops early if there is no place for one at all.
// The bodies of a wave are tried in the grid's order, which spares a large field most of its cache misses.
func (c *crowd) fill(count int, radiusLo, radiusHi float64) {
	waiting, sorted := make([]ball, 0, count/waves+1), make([]ball, 0, count/waves+1)
	for wave := range waves {
		// One radius from each of count equal bands, so that the total volume hardly depends on luck.
		for i := count * wave / waves; i < count*(wave+1)/waves; i++ {
			waiting = append(waiting, ball{radius: mix(radiusHi, radiusLo, (float64(i)+c.rng.fraction())/float64(count))})
		}
		for try := 1; len(waiting) > 0; try++ {
			for i := range waiting {
				if !c.propose(&waiting[i]) {
					for _, b := range waiting[:i] {
						c.squeeze(b)
					}
					return
				}
			}
			sorted, waiting = c.sortByRow(waiting, sorted), waiting[:0]
			for _, b := range sorted {
				c.region.tick()
				switch {
				case !c.blocks(b):
					c.add(b)
				case try < triesAmongBodies:
					waiting = append(waiting, b)
				default:
					c.squeeze(b)
				}
			}
		}
	}
}

// propose moves a ball to a random place in the region and off the obstacles, if it finds one.
func (c *crowd) propose(b *ball) bool {
	for range triesForRoom {
		if place, inside := c.region.sample(b.radius, c.rng); inside && !c.obstacles.blocks(place) {
			*b = place
			return true
		}
	}
	return false
}

func (c *crowd) squeeze(b ball) {
	c.squeezed = append(c.squeezed, int32(len(c.balls)))
	c.add(b)
}

// sortByRow is a counting sort that reuses into.
func (g *grid) sortByRow(balls, into []ball) []ball {
	rowOf := func(b *ball) int { return g.column(2, b.at[2])*g.cells[1] + g.column(1, b.at[1]) }
	starts := make([]int32, g.cells[1]*g.cells[2]+1)
	for i := range balls {
		starts[rowOf(&balls[i])+1]++
	}
	for row := 1; row < len(starts); row++ {
		starts[row] += starts[row-1]
	}
	into = slices.Grow(into[:0], len(balls))[:len(balls)]
	for i := range balls {
		start := &starts[rowOf(&balls[i])]
		into[*start] = balls[i]
		*start++
	}
	return into
}
