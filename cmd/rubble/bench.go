package main

import (
	"cmp"
	"context"

	"rubble/cmd/internal/bench"
	"rubble/cmd/internal/command"
	"rubble/engine/world"
)

type benchCommand struct {
	Bodies  int     `placeholder:"N" default:"100000" help:"Bodies in each workload; the largest gas has ten times as many (default: ${default})."`
	Workers int     `placeholder:"N" help:"The most threads that share a pass (default: one per core)."`
	Peer    *string `placeholder:"NAME" enum:"lammps" help:"Also run this program on the same bodies, where it is installed: lammps."`
	JSON    bool    `name:"json" help:"Print one JSON object, not a table."`
}

func (c *benchCommand) Run(ctx context.Context, terminal command.Terminal) error {
	const fewest, most = 100, 2_000_000
	if c.Bodies < fewest || c.Bodies > most {
		return command.Usagef("--bodies is %d; it must be from %d to %d", c.Bodies, fewest, most)
	}
	if c.Workers < 0 || c.Workers > world.MostWorkers {
		return command.Usagef("--workers is %d; it must be from 1 to %d", c.Workers, world.MostWorkers)
	}
	workers := cmp.Or(c.Workers, world.DefaultThreads().TeamSize())
	return command.Bench(ctx, terminal, bench.Options{Bodies: c.Bodies, Workers: workers, LAMMPS: c.Peer != nil}, c.JSON)
}
