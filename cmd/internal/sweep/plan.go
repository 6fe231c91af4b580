// Package sweep runs a scenario for each combination of some values, in child processes, and makes a table of the results.
package sweep

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Axis is one thing that varies.
type Axis struct {
	Name   string // of a param or, without its dashes, of a flag of run
	Param  bool
	Values []string
}

// Plan is a whole sweep. Its runs count from 1, and the last axis varies fastest.
type Plan struct {
	Scenario string
	Axes     []Axis
	Flags    []string // of run, the same for all
	Frames   int      // 0 if the scenario is to quit by itself
}

// Runs counts the combinations.
func (p *Plan) Runs() (int, error) {
	runs := 1
	for _, axis := range p.Axes {
		if len(axis.Values) > mostRuns/runs {
			return 0, fmt.Errorf("the values make more than %d runs; take larger steps, or split them over several sweeps", mostRuns)
		}
		runs *= len(axis.Values)
	}
	return runs, nil
}

// MostWorkers returns the most workers that the plan gives a run, or 1 if it leaves them to the scenario.
func (p *Plan) MostWorkers() int {
	most := 1
	for _, axis := range p.Axes {
		if axis.Name == "workers" && !axis.Param {
			for _, value := range axis.Values {
				workers, _ := strconv.Atoi(value) // checked with the flag
				most = max(most, workers)
			}
		}
	}
	return most
}

// Values returns a run's value on each axis.
func (p *Plan) Values(run int) []string {
	values, rest := make([]string, len(p.Axes)), run-1
	for i, axis := range slices.Backward(p.Axes) {
		values[i], rest = axis.Values[rest%len(axis.Values)], rest/len(axis.Values)
	}
	return values
}

// arguments returns the command line that makes a run.
func (p *Plan) arguments(run, frames int) []string {
	arguments := append([]string{"run", "--headless", "--json", "--frames", strconv.Itoa(frames)}, p.Flags...)
	for i, value := range p.Values(run) {
		if axis := p.Axes[i]; axis.Param {
			arguments = append(arguments, "--set="+axis.Name+"="+value)
		} else {
			arguments = append(arguments, "--"+axis.Name+"="+value)
		}
	}
	return append(arguments, "--", p.Scenario)
}

// Shard is one of several parts of a sweep. The runs are dealt out in turn, so the parts take about as long.
// The zero value is the whole.
type Shard struct{ index, count int }

// UnmarshalText reads "i/n", where i counts from 1.
func (s *Shard) UnmarshalText(text []byte) error {
	index, count, _ := strings.Cut(string(text), "/")
	i, indexErr := strconv.Atoi(index)
	n, countErr := strconv.Atoi(count)
	if indexErr != nil || countErr != nil || i < 1 || i > n {
		return fmt.Errorf("%q is not i/n with i from 1 to n, such as 1/4", text)
	}
	*s = Shard{i - 1, n}
	return nil
}

// Of returns the shard's part of so many runs, in order.
func (s Shard) Of(runs int) (mine []int) {
	for i := range runs {
		if i%max(s.count, 1) == s.index {
			mine = append(mine, i+1)
		}
	}
	return mine
}
