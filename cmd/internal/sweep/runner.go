package sweep

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"
)

// MostFrames is when a scenario that was to quit by itself has failed to.
const MostFrames = 100_000

// Runner makes the runs of a plan.
type Runner struct {
	Program string         // rubble itself
	Jobs    int            // runs at a time
	Cores   int            // for them to share
	Ended   func(runs int) // is told how many have, several times a second
}

// Run makes the given runs. If ctx ends, so do the children, and the table has the runs that were over by then.
func (r Runner) Run(ctx context.Context, plan *Plan, runs []int) *Table {
	var jobs sync.WaitGroup
	waiting, ended := make(chan int, len(runs)), make(chan row)
	for _, run := range runs {
		waiting <- run
	}
	close(waiting)
	r.Jobs = max(1, min(r.Jobs, len(runs)))
	for range r.Jobs {
		jobs.Go(func() {
			for run := range waiting {
				results, err := r.one(ctx, plan, run)
				if err != nil && ctx.Err() != nil {
					return
				}
				ended <- row{run, results, err}
			}
		})
	}
	go func() {
		jobs.Wait()
		close(ended)
	}()
	table := &Table{plan: plan, rows: r.gather(ended)}
	slices.SortFunc(table.rows, func(a, b row) int { return a.run - b.run })
	if ended, failed := table.Count(); ended == failed {
		table.sample = r.sample(ctx, plan, runs)
	}
	return table
}

func (r Runner) gather(ended <-chan row) (rows []row) {
	for tick := time.Tick(250 * time.Millisecond); ; r.Ended(len(rows)) {
		select {
		case <-tick:
		case next, more := <-ended:
			if !more {
				return rows
			}
			rows = append(rows, next)
		}
	}
}

func (r Runner) one(ctx context.Context, plan *Plan, run int) (results, error) {
	if plan.Frames > 0 {
		return r.child(ctx, plan.arguments(run, plan.Frames))
	}
	results, err := r.child(ctx, plan.arguments(run, MostFrames+1))
	if results.find("frame") == strconv.Itoa(MostFrames+1) {
		return nil, fmt.Errorf("it did not call quit() within %d frames; give --frames", MostFrames)
	}
	return results, err
}

// sample takes one frame of another shard's run, so that a shard without results still has the columns of the others.
func (r Runner) sample(ctx context.Context, plan *Plan, own []int) results {
	const mostTries = 8
	runs, _ := plan.Runs() // none if too many
	for run := 1; run <= runs; run += 1 + runs/mostTries {
		if slices.Contains(own, run) {
			continue
		}
		if results, err := r.child(ctx, plan.arguments(run, 1)); err == nil {
			return results
		}
	}
	return nil
}
