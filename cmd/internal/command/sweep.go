package command

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"

	"rubble/cmd/internal/output"
	"rubble/cmd/internal/sweep"
	"rubble/engine/world"
	"rubble/scripting/scenario"
)

// SweepOptions say what to sweep, and which part of it to make here.
type SweepOptions struct {
	Plan    sweep.Plan
	Options scenario.Options // what Plan.Flags come to
	Shard   sweep.Shard
	Jobs    int // 0 for as many as the cores have room for
}

// Sweep makes the runs and prints their table. After Ctrl-C the table holds the runs that had ended.
func Sweep(ctx context.Context, terminal Terminal, options SweepOptions) error {
	plan := &options.Plan
	all, err := plan.Runs()
	if err != nil {
		return Usagef("%v", err)
	}
	if err := checkSweep(ctx, plan, all, options.Options); err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return fmt.Errorf("cannot find this program, to start the runs: %w", err)
	}
	if plan.Frames == 0 {
		fmt.Fprintf(terminal.Err, "Without --frames, each run lasts until it calls quit(), and fails after %d frames.\n", sweep.MostFrames)
	}
	runs := options.Shard.Of(all)
	progress := output.NewProgress(terminal.Err, "runs", len(runs))
	jobs := cmp.Or(options.Jobs, world.Cores()/plan.MostWorkers())
	table := sweep.Runner{Program: program, Jobs: jobs, Cores: world.Cores(), Ended: progress.Show}.Run(ctx, plan, runs)
	progress.Clear()
	if err := table.WriteCSV(terminal.Out); err != nil {
		return fmt.Errorf("cannot write the table: %w", err)
	}
	switch ended, failed := table.Count(); {
	case ctx.Err() != nil:
		fmt.Fprintf(terminal.Err, "Interrupted after %d of %d runs.\n", ended, len(runs))
	case failed > 0:
		return fmt.Errorf("%d of %d runs failed; the column \"error\" says why", failed, ended)
	}
	return nil
}

var endsItself = regexp.MustCompile(`\b(quit|conclude)\b`)

// checkSweep refuses what would fail every run, such as a misspelt param. Other failures show in their own rows.
func checkSweep(ctx context.Context, plan *sweep.Plan, runs int, options scenario.Options) (refusal error) {
	var err error
	if options.Source, err = find(plan.Scenario); err != nil {
		return err
	}
	const mostTries = 100
	for run := 1; run <= runs; run += 1 + runs/mostTries {
		options.Set = map[string]string{}
		for i, value := range plan.Values(run) {
			if axis := plan.Axes[i]; axis.Param {
				options.Set[axis.Name] = value
			}
		}
		outline, err := readOutline(ctx, options)
		if ctx.Err() != nil {
			return ErrInterrupted
		}
		if scenario.IsUsage(err) {
			refusal = cmp.Or(refusal, err)
			continue
		}
		mayQuit := err != nil || len(options.Use) > 0
		for _, text := range outline.Files {
			mayQuit = mayQuit || endsItself.MatchString(text)
		}
		if plan.Frames == 0 && !mayQuit {
			return Usagef("%s never calls quit(), so the sweep needs --frames", plan.Scenario)
		}
		return nil
	}
	return refusal
}
