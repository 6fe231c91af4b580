package command

import (
	"context"
	"fmt"

	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

// Check loads each scenario without running frames. An error fails the command; a warning does not.
func Check(ctx context.Context, terminal Terminal, names []string, options scenario.Options) error {
	sources := make([]catalog.Source, len(names))
	for i, name := range names {
		var err error
		sources[i], err = find(name)
		if err != nil {
			return err
		}
	}
	options.Console, options.Errors = terminal.Out, terminal.Err
	var failed error
	for i, source := range sources {
		warnings, err := unlessInterrupted(ctx, func() ([]string, error) { return scenario.Check(source, options) })
		if ctx.Err() != nil {
			return nil
		}
		for _, warning := range warnings {
			fmt.Fprintln(terminal.Err, warning)
		}
		switch {
		case endsBatch(err, len(sources)):
			return err
		case scenario.IsUsage(err):
			fmt.Fprintf(terminal.Err, "%s: %v\n", names[i], err)
			failed = ErrReported
		case err != nil:
			fmt.Fprintln(terminal.Err, Explain(err))
			failed = ErrReported
		case len(warnings) > 0:
			fmt.Fprintf(terminal.Out, "%s: loads, with warnings\n", names[i])
		default:
			fmt.Fprintf(terminal.Out, "%s: ok\n", names[i])
		}
	}
	return failed
}
