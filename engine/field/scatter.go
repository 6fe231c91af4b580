package field

// scatter places the bodies at random, or refuses.
func scatter(spec *Spec, r *region, obstacles obstacleSet, rng *random) ([]ball, error) {
	most, surely := capacity(spec, r, obstacles)
	if spec.Count > most && most > largestTrial {
		return nil, &FullError{spec.Shape, spec.Count, surely}
	}
	for count := min(spec.Count, most); ; {
		c := crowd{grid: newGrid(r, count, spec.RadiusHi), obstacles: obstacles, rng: rng}
		c.fill(count, spec.RadiusLo, spec.RadiusHi)
		switch fit := len(c.balls) - c.relax(); {
		case fit == spec.Count:
			return shuffled(c.balls, rng), nil
		case fit == count || count > largestTrial:
			return nil, &FullError{spec.Shape, spec.Count, withMargin(fit)}
		}
		count = min(len(c.balls), count*9/10) // only to learn how many fit
	}
}

// shuffled puts the bodies in random order, so that their ids say nothing of their size or place.
func shuffled(balls []ball, rng *random) []ball {
	for i := len(balls) - 1; i > 0; i-- {
		j := rng.below(i + 1)
		balls[i], balls[j] = balls[j], balls[i]
	}
	return balls
}

const (
	// densest is the share of a shape's free volume that a random fill may take. Pushing apart
	// slows down beyond it, and a lattice is the better start there.
	densest = 0.4
	// densestThin is the share that is within reach even where the walls are close together.
	densestThin = 0.3
	// fewExtra is how many bodies beyond that share are still tried, as a few may fit a tight shape by chance.
	fewExtra = 8
	// largestTrial is the most bodies that are placed only to learn how many fit.
	largestTrial = 3000
	probes       = 4096
)

// capacity returns the most bodies worth trying to place at random, and a count that surely fits.
// It stops counting once the whole field is worth trying.
func capacity(spec *Spec, r *region, obstacles obstacleSet) (most, surely int) {
	bodies := func(share float64) int {
		return int(min(share*r.sampledVolume()/spec.meanVolume(), mostBodies))
	}
	free, reachable := 1.0, 1.0 // shares of the sampled volume: outside obstacles, and a radius away from them
	if r.widest > 0 || r.hole > 0 || !obstacles.isEmpty() {
		free, reachable = 0, 0
		rng := newRandom(0)
		for range probes {
			if spec.Count <= bodies(densest*free)+fewExtra {
				break
			}
			if b, inside := r.sample(0, rng); inside && !obstacles.blocks(b) {
				free += 1.0 / probes
				if !obstacles.blocks(ball{b.at, spec.RadiusHi}) {
					reachable += 1.0 / probes
				}
			}
		}
	}
	thickness := min(r.hi[0]-r.lo[0], r.hi[1]-r.lo[1], r.hi[2]-r.lo[2])
	if r.widest > 0 && r.hole > 0 {
		thickness = min(thickness, r.widest-r.hole)
	}
	sure := mix(densest, densestThin, min(1, 8*spec.RadiusHi/thickness))
	return bodies(densest*max(free, 1.0/probes)) + fewExtra, bodies(sure * reachable)
}

// withMargin turns a count that fitted once into one that fits with other seeds too.
func withMargin(fit int) int { return min(fit, max(1, fit*85/100)) }
