package main

import (
	"context"

	"rubble/cmd/internal/command"
	"rubble/scripting/scenario"
)

type replayCommand struct {
	File string `arg:"" help:"A file that --record wrote."`

	playFlags
}

func (c *replayCommand) Run(ctx context.Context, terminal command.Terminal) error {
	run, err := c.playOptions(c.File, scenario.Options{BeforeAdding: command.SpareMemory})
	if err != nil {
		return err
	}
	return command.Replay(ctx, terminal, run)
}
