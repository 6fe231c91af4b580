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
