package command

import (
	"context"
	"fmt"
	"strings"

	"rubble/engine/threading/search"
	"rubble/scripting/scenario"
)

// Explore searches the orders of the function that a file returns. Any verdict but ok fails the command.
func Explore(ctx context.Context, terminal Terminal, name string, options scenario.Options, how search.Options) (err error) {
	if options.Source, err = find(name); err != nil {
		return err
	}
	options.Console, options.Errors = terminal.Out, terminal.Err
	found, err := scenario.Explore(ctx, options, how)
	if err != nil || found == nil {
		return err
	}
	fmt.Fprintf(terminal.Out, "verdict: %s\nstates: %d\n", found.Verdict, found.States)
	var outcomes []string
	for _, outcome := range found.Outcomes {
		outcomes = append(outcomes, outcome.String())
	}
	if outcomes != nil {
		fmt.Fprintln(terminal.Out, "outcomes:", strings.Join(outcomes, " "))
	}
	if found.Schedule != "" {
		fmt.Fprintln(terminal.Out, "schedule:", found.Schedule)
	}
	if found.Verdict == search.OK {
		return nil
	}
	fmt.Fprint(terminal.Out, "\n", found.Report)
	return ErrReported
}
