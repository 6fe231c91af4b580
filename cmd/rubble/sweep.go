package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"rubble/cmd/internal/command"
	"rubble/cmd/internal/sweep"
	"rubble/scripting/api"
)

type sweepCommand struct {
	Scenario string `arg:"" help:"A .lua file, or a name from \"rubble list\"."`

	Frames *int        `placeholder:"N" help:"Stop each run after N frames. Needed unless the scenario calls quit()."`
	Jobs   *int        `placeholder:"N" help:"How many runs go on at once (default: the cores, divided by the most --workers). Use 1 to compare timings."`
	Shard  sweep.Shard `placeholder:"I/N" help:"Make only part I of N, counting from 1: for GNU parallel or a Slurm array."`
	Params *string     `placeholder:"FILE" help:"Tuned values for every run. SCENARIO.params is read if none is named; \"\" reads none."`
	Use    []string    `placeholder:"PLUGIN" sep:"none" help:"One more plugin for every run. May be repeated."`

	Set            []string `group:"What varies:" placeholder:"NAME=VALUES" sep:"none" help:"A param's values: a list such as 1,2,4, or a range such as 0.5:1:0.1 with both its ends. May be repeated."`
	Seed           []string `group:"What varies:" placeholder:"VALUES" sep:"none" help:"Seeds of the world, such as 1:5."`
	Workers        []string `group:"What varies:" placeholder:"VALUES" sep:"none" help:"Numbers of threads that share one pass, such as 1,2,4."`
	Mode           []string `group:"What varies:" placeholder:"VALUES" sep:"none" help:"Any of lockstep, async and inline."`
	Sync           []string `group:"What varies:" placeholder:"VALUES" sep:"none" help:"Any of none, mutex, per_body and snapshot, which matter in async mode."`
	ThreadSettings []string `group:"What varies:" placeholder:"FILES" sep:"none" help:"A list of classic ThreadSettings.txt files. They select async mode."`

	limitFlags
	alwaysHeadless
}

func (c *sweepCommand) Run(ctx context.Context, terminal command.Terminal) error {
	shared, err := (&scenarioFlags{Params: c.Params, Use: c.Use, limitFlags: c.limitFlags}).options()
	shared.OwnParams = c.Params == nil || *c.Params != ""
	options := command.SweepOptions{
		Plan: sweep.Plan{Scenario: c.Scenario, Flags: c.sharedFlags()}, Options: shared, Shard: c.Shard,
	}
	if err := cmp.Or(err, readCount("--frames", c.Frames, &options.Plan.Frames), readCount("--jobs", c.Jobs, &options.Jobs)); err != nil {
		return err
	}
	if options.Plan.Axes, err = c.axes(); err != nil {
		return command.Usagef("%v", err)
	}
	return command.Sweep(ctx, terminal, options)
}

func (c *sweepCommand) sharedFlags() []string {
	flags := []string{
		fmt.Sprint("--max-time=", time.Duration(c.MaxTime)), fmt.Sprint("--max-memory=", c.MaxMemory), fmt.Sprint("--max-string=", c.MaxString),
		fmt.Sprint("--max-file-size=", c.MaxFileSize), fmt.Sprint("--max-nesting=", *c.MaxNesting), fmt.Sprint("--max-bodies=", *c.MaxBodies),
	}
	if c.Params != nil {
		flags = append(flags, "--params", *c.Params)
	}
	for _, plugin := range c.Use {
		flags = append(flags, "--use", plugin)
	}
	return flags
}

// axes puts the seed last, so that the repeats of one setting are neighbours.
func (c *sweepCommand) axes() (axes []sweep.Axis, err error) {
	for _, assignment := range c.Set {
		name, list, found := strings.Cut(assignment, "=")
		name = strings.TrimSpace(name)
		if !found || name == "" {
			return nil, fmt.Errorf("--set is %q; it must be NAME=VALUES", assignment)
		}
		if slices.ContainsFunc(axes, func(axis sweep.Axis) bool { return axis.Name == name }) {
			return nil, fmt.Errorf("--set %s is given twice; put its values in one list, as in %s=1,2", name, name)
		}
		values, err := sweep.ParseValues(list)
		if err != nil {
			return nil, fmt.Errorf("--set %s: %w", name, err)
		}
		axes = append(axes, sweep.Axis{Name: name, Param: true, Values: values})
	}
	for _, flag := range []struct {
		name  string
		lists []string
		check func(value string) error
	}{
		{"thread-settings", c.ThreadSettings, isFile},
		{"mode", c.Mode, wordOf("threads.mode")},
		{"sync", c.Sync, wordOf("threads.sync")},
		{"workers", c.Workers, wholeNumberOf("threads.workers")},
		{"seed", c.Seed, wholeNumberOf("world.seed")},
	} {
		if flag.lists == nil {
			continue
		}
		values, err := sweep.ParseValues(strings.Join(flag.lists, ","))
		if err != nil {
			return nil, fmt.Errorf("--%s: %w", flag.name, err)
		}
		for _, value := range values {
			if err := flag.check(value); err != nil {
				return nil, fmt.Errorf("--%s %w", flag.name, err)
			}
		}
		axes = append(axes, sweep.Axis{Name: flag.name, Values: values})
	}
	return axes, nil
}

func isFile(path string) error {
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return fmt.Errorf("is %q; there is no such file", path)
	}
	return nil
}

func wordOf(setting string) func(string) error {
	return func(word string) error { return api.CheckSetting(setting, api.StringValue(word)) }
}

func wholeNumberOf(setting string) func(string) error {
	return func(text string) error {
		number, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return fmt.Errorf("is %q; it must be a whole number", text)
		}
		return api.CheckSetting(setting, api.NumberValue(float64(number)))
	}
}
