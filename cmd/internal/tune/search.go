// Package tune searches for the values of some params that give a wanted outcome. It first tries points all over their
// ranges, and then refines the best by the Nelder-Mead method, which needs no derivatives.
package tune

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/optimize"
)

// Trial is a value for each range, and what came of them.
type Trial struct {
	Values  []string
	Outcome float64
	Err     error

	shares []float64 // of the ranges
}

// Search is one search. Its course depends only on the outcomes, and not on how many trials run at once.
type Search struct {
	Ranges []Range
	Cost   func(outcome float64) float64 // the less the better
	Most   int                           // trials
	// Try fills in the outcome or the error of each trial. It reports false to end the search.
	Try func([]*Trial) bool

	Trials []*Trial // so far
	ended  bool
}

// Run returns the best trial, which has an error only if all have, and whether the search came to rest.
func (s *Search) Run() (best *Trial, settled bool) {
	scanned := max(1, min(8*len(s.Ranges)+1, s.Most/2))
	s.try(scan(len(s.Ranges), scanned)...)
	if s.best().Err != nil {
		return s.best(), false
	}
	s.refine(s.best().shares, min(0.25, 0.5/math.Pow(float64(max(1, scanned-1)), 1/float64(len(s.Ranges)))))
	return s.best(), !s.ended
}

// scan spreads points over the unit cube: evenly along the first axis, and along the others by steps that never fall
// into line.
func scan(axes, count int) (points [][]float64) {
	ratio := 2.0 // becomes the golden ratio for two axes, and its like for more
	for range 40 {
		ratio = math.Pow(1+ratio, 1/float64(max(2, axes)))
	}
	for i := range count {
		point := []float64{0.5}
		if count > 1 {
			point[0] = float64(i) / float64(count-1)
		}
		for axis := 1; axis < axes; axis++ {
			point = append(point, math.Mod(0.5+float64(i)/math.Pow(ratio, float64(axis)), 1))
		}
		points = append(points, point)
	}
	return points
}

func (s *Search) refine(from []float64, size float64) {
	simplex := [][]float64{from}
	for axis := range from {
		corner := slices.Clone(from)
		corner[axis] += math.Copysign(size, 0.5-corner[axis])
		simplex = append(simplex, corner)
	}
	method := &optimize.NelderMead{InitialVertices: simplex, InitialValues: s.try(simplex...)}
	// Once the simplex is smaller than the resolution, it asks only for what has been tried.
	patience, repeats := 8*(len(from)+1), 0
	problem := optimize.Problem{
		Func: func(shares []float64) float64 {
			before := len(s.Trials)
			cost := s.try(shares)[0]
			repeats++
			if len(s.Trials) > before {
				repeats = 0
			}
			return cost
		},
		Status: func() (optimize.Status, error) {
			if s.ended || repeats > patience {
				return optimize.Success, nil
			}
			return optimize.NotTerminated, nil
		},
	}
	// However it ends, the best trial stands.
	_, _ = optimize.Minimize(problem, from, &optimize.Settings{Converger: optimize.NeverTerminate{}}, method)
}

// try returns the costs of some points. Those that have not been tried before run side by side.
func (s *Search) try(points ...[]float64) (costs []float64) {
	before := len(s.Trials)
	trials := make([]*Trial, len(points))
	for i, point := range points {
		trials[i] = s.trialAt(point)
	}
	if len(s.Trials) > before && !s.Try(s.Trials[before:]) {
		s.ended = true
	}
	for _, trial := range trials {
		costs = append(costs, s.costOf(trial))
	}
	return costs
}

// trialAt returns nil if the point is new and the search has ended. A point outside the ranges is mirrored into them:
// if it were moved to their edge, the simplex would flatten against that.
func (s *Search) trialAt(point []float64) *Trial {
	trial := &Trial{}
	for i, share := range point {
		share = math.Abs(math.Remainder(share, 2))
		trial.shares, trial.Values = append(trial.shares, share), append(trial.Values, s.Ranges[i].at(share))
	}
	if at := slices.IndexFunc(s.Trials, func(t *Trial) bool { return slices.Equal(t.Values, trial.Values) }); at >= 0 {
		return s.Trials[at]
	}
	s.ended = s.ended || len(s.Trials) >= s.Most
	if s.ended {
		return nil
	}
	s.Trials = append(s.Trials, trial)
	return trial
}

func (s *Search) costOf(t *Trial) float64 {
	if t == nil || t.Err != nil {
		return math.MaxFloat64
	}
	return s.Cost(t.Outcome)
}

func (s *Search) best() *Trial {
	return slices.MinFunc(s.Trials, func(a, b *Trial) int { return cmp.Compare(s.costOf(a), s.costOf(b)) })
}

// Describe writes a trial's values as "a = 1, b = 2".
func (s *Search) Describe(t *Trial) string {
	var parts []string
	for i, value := range t.Values {
		parts = append(parts, s.Ranges[i].Name+" = "+value)
	}
	return strings.Join(parts, ", ")
}
