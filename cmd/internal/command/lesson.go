package command

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"

	"rubble/cmd/internal/output"
	"rubble/cmd/internal/viewer"
	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

// ListLessons prints the course.
func ListLessons(terminal Terminal) error {
	var text strings.Builder
	for _, part := range catalog.Course() {
		fmt.Fprintln(&text, part.Title)
		for _, source := range part.Lessons {
			outline, err := scenario.ReadOutline(scenario.Options{Source: source})
			if err != nil {
				return err
			}
			fmt.Fprintf(&text, "%2d  %-16s  %2g min  %s\n", source.Number(), source.ShortName(), outline.Lesson.Minutes, outline.Lesson.Title)
		}
		fmt.Fprintln(&text)
	}
	fmt.Fprintln(&text, "Take them from the top. Open one with \"rubble lesson NAME\", or by its number.")
	_, err := fmt.Fprintln(terminal.Out, text.String()+"Add --headless to compare its variants without a window.")
	return err
}

// Lesson opens the lesson that run.Scenario names or, without a window, compares its variants. Call it on the main goroutine.
func Lesson(ctx context.Context, terminal Terminal, run RunOptions) error {
	var err error
	if run.Options.Source, err = catalog.FindLesson(run.Scenario); err != nil {
		return Usagef("%v", err)
	}
	if run.Options.Watch || run.Options.Compare != "" || !run.Headless && viewer.HasDisplay() {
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
	comparison := output.Comparison{Name: run.Options.Source.ShortName(), Lesson: lesson, Path: run.Options.Source.Path}
	if !run.JSON {
		if err := comparison.WriteQuestion(terminal.Out); err != nil {
			return err
		}
		if lesson.Predict != "" && len(runs) > 1 && waitsForGuess(run, isAttended()) {
			comparison.Guess = awaitGuess(ctx, os.Stdin, terminal.Out, len(lesson.Guesses))
		}
	}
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
	return comparison.WriteAnswer(terminal.Out)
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

// awaitGuess reads lines until one is empty or the number of a guess. It returns that number, or 0.
func awaitGuess(ctx context.Context, keyboard io.Reader, screen io.Writer, guesses int) int {
	prompt := "Make your prediction, and press Enter. "
	if guesses > 0 {
		prompt = fmt.Sprintf("Your prediction (1 to %d, or Enter for none): ", guesses)
	}
	typed := make(chan int, 1)
	go func() { // a read cannot be broken off, and Ctrl-C must not wait for it
		defer close(typed)
		fmt.Fprint(screen, "\n", prompt)
		for lines := bufio.NewScanner(keyboard); lines.Scan(); fmt.Fprint(screen, prompt) {
			line := strings.TrimSpace(lines.Text())
			if guess, _ := strconv.Atoi(line); line == "" || guesses == 0 || guess >= 1 && guess <= guesses {
				typed <- guess
				return
			}
		}
	}()
	select {
	case guess := <-typed:
		return guess
	case <-ctx.Done():
		return 0
	}
}

// waitsForGuess is false under --headless, since a shell script that gives it has its user's terminal too.
func waitsForGuess(run RunOptions, attended bool) bool { return attended && !run.Headless }

// isAttended reports whether somebody is there to read a question and to answer it.
func isAttended() bool {
	return term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
}
