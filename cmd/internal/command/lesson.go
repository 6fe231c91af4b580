package command

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"text/tabwriter"

	"rubble/cmd/internal/output"
	"rubble/cmd/internal/viewer"
	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

// ListLessons prints the built-in lessons in order.
func ListLessons(terminal Terminal) error {
	table := tabwriter.NewWriter(terminal.Out, 0, 0, 2, ' ', 0)
	for _, source := range catalog.Lessons() {
		outline, err := scenario.ReadOutline(scenario.Options{Source: source})
		if err != nil {
			return err
		}
		length := ""
		if minutes := outline.Lesson.Minutes; minutes > 0 {
			length = fmt.Sprintf("%2g min", minutes)
		}
		fmt.Fprintf(table, "%2d\t%s\t%s\t%s\n", source.Number(), source.ShortName(), length, outline.Lesson.Title)
	}
	fmt.Fprintln(table, "\nOpen one with \"rubble lesson NAME\". Add --headless to compare its variants without a window.")
	return table.Flush()
}

// Lesson opens the lesson that run.Scenario names or, without a window, compares its variants. Call it on the main goroutine.
func Lesson(ctx context.Context, terminal Terminal, run RunOptions) error {
	var err error
	if run.Options.Source, err = catalog.FindLesson(run.Scenario); err != nil {
		return Usagef("%v", err)
	}
	if run.Options.Watch || !run.Headless && viewer.HasDisplay() {
		return runSource(ctx, terminal, run)
	}
	run.Options.OwnParams = false // a setting that was saved in the window would hold for every variant
	outline, err := readOutline(ctx, run.Options)
	if err != nil {
		return err
	}
	lesson := outline.Lesson
	if lesson.Title == "" {
		return Usagef("%s does not call lesson{}, so it is no lesson; use \"rubble run\"", run.Scenario)
	}
	runs := variantRuns(run, lesson.Param, lesson.Variants)
	if len(runs) > 1 && run.WritesFiles() {
		return Usagef("the lesson has %d variants, and a file holds one run; pick one, as in --set %s=%s", len(runs), lesson.Param, lesson.Variants[0])
	}
	if !run.Headless {
		fmt.Fprintln(terminal.Err, "There is no display, so the lesson runs as with --headless.")
	}
	comparison := output.Comparison{Name: run.Options.Source.ShortName(), Lesson: lesson}
	for i, variant := range runs {
		if err := measure(ctx, terminal, variant, &comparison); errors.Is(err, ErrInterrupted) && i > 0 {
			break
		} else if err != nil {
			return err
		}
		if ctx.Err() != nil {
			break
		}
	}
	if run.JSON {
		return comparison.WriteJSON(terminal.Out)
	}
	return comparison.WriteText(terminal.Out)
}

// variantRuns returns a run for each variant, or just the one that --set picks.
func variantRuns(run RunOptions, param string, variants []string) (runs []RunOptions) {
	if _, picked := run.Options.Set[param]; picked || param == "" {
		return []RunOptions{run}
	}
	given := run.Options.Set
	for _, variant := range variants {
		run.Options.Set = map[string]string{param: variant}
		maps.Copy(run.Options.Set, given)
		runs = append(runs, run)
	}
	return runs
}

// measure adds a fresh run to the comparison. What the script prints goes to stderr, as stdout is for the comparison.
func measure(ctx context.Context, terminal Terminal, run RunOptions, comparison *output.Comparison) error {
	run.Options.Console, run.Options.Errors, run.JSON = terminal.Err, terminal.Err, false
	outputs, err := prepareOutputs(terminal, run)
	if err != nil {
		return err
	}
	outputs.comparison = comparison
	return runHeadless(ctx, run, outputs)
}
