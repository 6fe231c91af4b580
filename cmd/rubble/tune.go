package main

import (
	"cmp"
	"context"
	"math"
	"strings"

	"rubble/cmd/internal/command"
	"rubble/cmd/internal/sweep"
	"rubble/scripting/api/schema"
)

type tuneCommand struct {
	Scenario string `arg:"" help:"A .lua file, or a name from \"rubble list\"."`

	Vary     []string `placeholder:"NAME=LO:HI" sep:"none" help:"A param to search over; without a range, from its min to its max. May be repeated."`
	Minimize string   `placeholder:"PLOT" xor:"goal" help:"Make this plot's last value as small as can be."`
	Maximize string   `placeholder:"PLOT" xor:"goal" help:"Make it as large as can be."`
	Target   string   `placeholder:"PLOT=VALUE" xor:"goal" help:"Bring it to a value."`

	Frames *int     `placeholder:"N" help:"Stop each run after N frames. Needed unless the scenario calls quit()."`
	Seed   []string `placeholder:"VALUES" sep:"none" help:"Seeds of the world, such as 1:5. A trial is the mean of a run with each."`
	Runs   *int     `placeholder:"N" help:"Make at most N runs (default: 100 for each param and seed)."`
	Jobs   *int     `placeholder:"N" help:"How many runs go on at once (default: the cores)."`
	Set    []string `placeholder:"NAME=VALUE" sep:"none" help:"Set a param that does not vary. May be repeated."`
	Params *string  `placeholder:"FILE" help:"Tuned values for every run. SCENARIO.params is read if none is named; \"\" reads none."`
	Use    []string `placeholder:"PLUGIN" sep:"none" help:"One more plugin for every run. May be repeated."`
	limitFlags
	alwaysHeadless
}

func (c *tuneCommand) Run(ctx context.Context, terminal command.Terminal) error {
	shared, err := (&scenarioFlags{Set: c.Set, Params: c.Params, Use: c.Use, limitFlags: c.limitFlags}).options()
	shared.OwnParams = c.Params == nil || *c.Params != ""
	trial := sweepCommand{Params: c.Params, Use: c.Use, Seed: c.Seed, limitFlags: c.limitFlags}
	options := command.TuneOptions{Plan: sweep.Plan{Scenario: c.Scenario, Flags: trial.sharedFlags()}, Options: shared, Vary: c.Vary}
	if err := cmp.Or(
		err, c.readGoal(&options), readCount("--frames", c.Frames, &options.Plan.Frames),
		readCount("--runs", c.Runs, &options.Runs), readCount("--jobs", c.Jobs, &options.Jobs),
	); err != nil {
		return err
	}
	if options.Plan.Axes, err = trial.axes(); err != nil {
		return command.Usagef("%v", err)
	}
	return command.Tune(ctx, terminal, options)
}

func (c *tuneCommand) readGoal(options *command.TuneOptions) error {
	switch {
	case len(c.Vary) == 0:
		return command.Usagef("name a param to search over, as in --vary bounce=0:1")
	case c.Minimize != "":
		options.Plot, options.Target = c.Minimize, math.Inf(-1)
	case c.Maximize != "":
		options.Plot, options.Target = c.Maximize, math.Inf(1)
	case c.Target == "":
		return command.Usagef("say what to aim at, with --minimize PLOT, --maximize PLOT or --target PLOT=VALUE")
	default:
		equals := strings.LastIndexByte(c.Target, '=')
		target, isNumber := schema.ParseNumber(c.Target[equals+1:])
		if equals < 1 || !isNumber || !(math.Abs(target) <= math.MaxFloat64) {
			return command.Usagef("--target is %q; it must be PLOT=VALUE, such as height=9", c.Target)
		}
		options.Plot, options.Target = strings.TrimSpace(c.Target[:equals]), target
	}
	return nil
}
