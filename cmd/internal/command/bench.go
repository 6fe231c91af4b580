package command

import (
	"context"
	"encoding/json"
	"fmt"

	"rubble/cmd/internal/bench"
)

// Bench measures this machine, and prints a table or one JSON object.
func Bench(ctx context.Context, terminal Terminal, options bench.Options, asJSON bool) error {
	if options.LAMMPS {
		if err := bench.FindLAMMPS(); err != nil {
			fmt.Fprintf(terminal.Err, "%v. Measuring without it.\n", err)
			options.LAMMPS = false
		}
	}
	options.BeforeAdding = SpareMemory
	options.Progress = func(doing string) { fmt.Fprintf(terminal.Err, "Measuring %s...\n", doing) }
	report, err := unlessInterrupted(ctx, func() (*bench.Report, error) { return bench.Measure(ctx, options) })
	if err != nil {
		return err
	}
	if asJSON {
		return json.NewEncoder(terminal.Out).Encode(report)
	}
	return report.WriteTable(terminal.Out)
}
