package main

import (
	"cmp"
	"context"

	"rubble/cmd/internal/command"
	"rubble/engine/threading/search"
)

type exploreCommand struct {
	File     string `arg:"" help:"A .lua file that returns the function to explore."`
	Memory   string `enum:"sc,tso" default:"sc" placeholder:"MODEL" help:"With tso, each thread has a store buffer for shared fields (default: ${default})."`
	Steps    *int   `placeholder:"N" help:"The budget, as for explore() in a script."`
	Schedule string `placeholder:"ORDER" help:"Play an order that an earlier search printed, and search on from its end."`

	scenarioFlags
}

func (c *exploreCommand) Run(ctx context.Context, terminal command.Terminal) error {
	options, err := c.options()
	how := search.Options{StoreBuffers: c.Memory == "tso", Steps: search.DefaultSteps, Schedule: c.Schedule}
	if err := cmp.Or(err, readCount("--steps", c.Steps, &how.Steps)); err != nil {
		return err
	}
	if how.Steps > search.MostSteps {
		return command.Usagef("--steps is %d; it must be at most %d", how.Steps, search.MostSteps)
	}
	return command.Explore(ctx, terminal, c.File, options, how)
}
