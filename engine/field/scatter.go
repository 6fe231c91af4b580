package field

const (
	// triesAmongBodies is how often a body looks for a gap before its neighbours must make way.
	triesAmongBodies = 24
	// triesForRoom is how often it looks for a place in the shape and off the obstacles, which make way for nothing.
	triesForRoom = 20_000
)

// scatter places the bodies at random, or refuses.
func scatter(spec *Spec, r *region, obstacles obstacleSet, rng *random) ([]ball, error) {
	count := spec.Count
	if most, surely := capacity(spec, r, obstacles); count > most {
		if most > largestTrial {
			return nil, &FullError{spec.Shape, spec.Count, surely}
		}
		count = most
	}
	crowd := crowd{grid: newGrid(r, count, spec.RadiusHi), obstacles: obstacles, rng: rng}
	for i := range count {
		// One radius from each of count equal bands, largest first: the small ones then find the gaps.
		if !crowd.drop(mix(spec.RadiusHi, spec.RadiusLo, (float64(i)+rng.fraction())/float64(count))) {
			break
		}
	}
	balls := crowd.balls
	if fit := len(balls) - crowd.relax(); fit < spec.Count {
		return nil, &FullError{spec.Shape, spec.Count, withMargin(fit)}
	}
	// The order of creation must tell nothing of size or crowding.
	for i := len(balls) - 1; i > 0; i-- {
		j := rng.below(i + 1)
		balls[i], balls[j] = balls[j], balls[i]
	}
	return balls, nil
}

// crowd is a random fill in the making.
type crowd struct {
	*grid
	obstacles obstacleSet
	rng       *random
	squeezed  []int32 // of every pair that overlaps, at least one is here
}

// drop adds a body, in a gap if it finds one. It returns false if there is no place for it at all.
func (c *crowd) drop(radius float64) bool {
	tries := 0
	for misses := 0; misses < triesForRoom; misses++ {
		b, inside := c.region.sample(radius, c.rng)
		if !inside || c.obstacles.blocks(b) {
			continue
		}
		if c.blocks(b) {
			if tries++; tries < triesAmongBodies {
				continue
			}
			c.squeezed = append(c.squeezed, int32(len(c.balls)))
		}
		c.add(b)
		return true
	}
	return false
}
