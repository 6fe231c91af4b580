package tune

import (
	"errors"
	"math"
	"strconv"
	"testing"
)

func TestSearchFindsTheLeast(t *testing.T) {
	unit := Range{Name: "x", Hi: 1}
	for name, c := range map[string]struct {
		ranges []Range
		cost   func(x []float64) float64 // NaN is a failure
		wanted []float64
		most   int
	}{
		"a kink":       {[]Range{unit}, func(x []float64) float64 { return math.Abs(18*x[0]*x[0] - 9) }, []float64{math.Sqrt(0.5)}, 39},
		"near an end":  {[]Range{unit}, func(x []float64) float64 { return math.Abs(x[0] - 0.99) }, []float64{0.99}, 39},
		"at an end":    {[]Range{unit}, func(x []float64) float64 { return x[0] }, []float64{0}, 39},
		"two dips":     {[]Range{unit}, func(x []float64) float64 { return min(math.Abs(x[0]-0.5)+0.2, 3*math.Abs(x[0]-0.1)) }, []float64{0.1}, 39},
		"beside fails": {[]Range{unit}, func(x []float64) float64 { return math.Sqrt(x[0] - 0.3) }, []float64{0.3}, 39},
		"whole":        {[]Range{{Lo: 1, Hi: 50, whole: true}}, func(x []float64) float64 { return math.Abs(x[0] - 17.3) }, []float64{17}, 20},
		"a valley": {[]Range{unit, {Lo: -2, Hi: 2}}, func(x []float64) float64 {
			return (x[0]-0.3)*(x[0]-0.3) + 10*(x[0]+x[1])*(x[0]+x[1])
		}, []float64{0.3, -0.3}, 120},
	} {
		numbers := func(trial *Trial) (x []float64) {
			for _, text := range trial.Values {
				value, _ := strconv.ParseFloat(text, 64)
				x = append(x, value)
			}
			return x
		}
		s := Search{Ranges: c.ranges, Cost: func(outcome float64) float64 { return outcome }, Most: c.most, Try: func(trials []*Trial) bool {
			for _, trial := range trials {
				trial.Outcome = c.cost(numbers(trial))
				if math.IsNaN(trial.Outcome) {
					trial.Err = errors.New("it failed")
				}
			}
			return true
		}}
		best, settled := s.Run()
		for i, x := range numbers(best) {
			if !settled || math.Abs(x-c.wanted[i]) > 1e-3*float64(len(c.wanted)) {
				t.Errorf("%s: found %v in %d trials (settled: %v), not %v", name, best.Values, len(s.Trials), settled, c.wanted)
			}
		}
	}
}
