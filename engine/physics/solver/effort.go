package solver

import "math"

// An island is solved once a sweep changes no speed by more than fineError, in units of its slow speed. Until then it
// gets the usual number of sweeps, or up to the most while the change is above coarseError. The next step starts from
// the result, so what is left of the error fades over a few steps.
const fineError, coarseError = 1e-5, 0.05

const (
	// A small island gets as many sweeps as this many of one constraint would cost.
	usualWork, mostWork = 40_000, 200_000
	// A large one gets this many, or half as many if the problem is a passing one.
	usualSweeps, mostSweeps = 6, 16
	// A pile needs more the deeper it is, and the more its masses differ: up to mostStiffness times as many.
	usualDepth, mostStiffness = 6, 8
	// With only that many, a large pile of very unequal masses would creep for minutes. In a calm world it gets more.
	mostCalmStiffness = 32
	// Constraints may have no solution, as when a wall pulls at a rod, and a step may have a thousand sub-steps. So once
	// that many calls in a step have left an island unsolved, the later ones get a small share of the work.
	mostUnsolved, shareAfter = 16, 0.01
)

// strain is what shows how hard some constraints are to solve.
type strain struct {
	slow, mostSlow            float64 // the least and the greatest
	lightest, heaviest        float64
	bodies, mass, inverseMass float64 // sums
	// depth sums each first guess as a speed of its two bodies, over the slow speed. That is about how many bodies
	// weigh on the constraint.
	depth float64
}

var noStrain = strain{slow: math.Inf(1), lightest: math.Inf(1)}

func (s *strain) add(other strain) {
	*s = strain{
		min(s.slow, other.slow), max(s.mostSlow, other.mostSlow),
		min(s.lightest, other.lightest), max(s.heaviest, other.heaviest),
		s.bodies + other.bodies, s.mass + other.mass, s.inverseMass + other.inverseMass, s.depth + other.depth,
	}
}

func (s *strain) addBody(mass float64) {
	widen(&s.lightest, &s.heaviest, mass)
	s.bodies, s.mass, s.inverseMass = s.bodies+1, s.mass+mass, s.inverseMass+1/mass
}

// addConstraint is given the speed at which the first guess alone would part the two bodies.
func (s *strain) addConstraint(slow, guess float64) {
	widen(&s.slow, &s.mostSlow, slow)
	s.depth += guess / slow
}

// widen is faster than min and max, as a range seldom changes.
func widen(least, most *float64, value float64) {
	if value < *least {
		*least = value
	}
	if value > *most {
		*most = value
	}
}

// uneven returns the factor by which unequal masses raise the number of sweeps.
func (s *strain) uneven(calm bool) float64 {
	most := float64(mostStiffness)
	if calm {
		// This is about the root of the ratio if half the bodies are heavy, and far less if only a few differ.
		mixed := 2 * math.Sqrt(s.mass*s.inverseMass) / s.bodies
		most = min(max(most, mixed), mostCalmStiffness)
	}
	return min(most, math.Sqrt(s.heaviest/s.lightest))
}

// sweeps returns how many sweeps an island of a size usually gets, and how many at most.
func (s *strain) sweeps(size int, p *task) (usual, most int) {
	share, cost := 1.0, float64(size+lanes*lanes)
	if p.Passing {
		share = 0.5
	}
	if p.unsolved >= mostUnsolved {
		cost /= shareAfter
	}
	uneven, deep := s.uneven(p.Calm), min(mostStiffness, s.depth/(share*usualDepth*float64(size)))
	usual = int(max(share*usualSweeps*max(uneven, deep), usualWork*uneven/cost))
	return usual, max(usual, int(uneven*max(share*mostSweeps, mostWork/cost)))
}
