package sweep

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"
)

// Measure makes every run of some plans, side by side. For each plan it returns the mean of a plot's last values, or
// the error of its first run that has none.
func (r Runner) Measure(ctx context.Context, plans []*Plan, plot string) (means []float64, errs []error) {
	type job struct {
		plan, run, of int
		value         float64
		err           error
	}
	var all []job
	for i, plan := range plans {
		runs, _ := plan.Runs() // none if too many
		for run := range runs {
			all = append(all, job{plan: i, run: run + 1, of: runs})
		}
	}
	r.Jobs = max(1, min(r.Jobs, len(all)))
	var running sync.WaitGroup
	room := make(chan struct{}, r.Jobs)
	for i := range all {
		room <- struct{}{}
		running.Go(func() {
			defer func() { <-room }()
			j := &all[i]
			var found results
			found, j.err = r.one(ctx, plans[j.plan], j.run)
			if j.err == nil {
				j.value, j.err = found.plot(plot)
			}
		})
	}
	running.Wait()
	means, errs = make([]float64, len(plans)), make([]error, len(plans))
	for _, j := range all {
		means[j.plan] += j.value / float64(j.of)
		if errs[j.plan] == nil {
			errs[j.plan] = j.err
		}
	}
	return means, errs
}

func (r results) plot(name string) (float64, error) {
	value, err := strconv.ParseFloat(r.find("plots."+name), 64)
	if err == nil && !math.IsNaN(value) && !math.IsInf(value, 0) {
		return value, nil
	}
	known := []string{}
	for _, result := range r {
		if other, isPlot := strings.CutPrefix(result.path, "plots."); isPlot {
			known = append(known, other)
		}
	}
	return 0, fmt.Errorf("the run has no value for a plot %q; its plots are %q", name, known)
}
