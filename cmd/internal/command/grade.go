package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"text/tabwriter"
	"time"

	"rubble/cmd/internal/grade"
	"rubble/cmd/internal/output"
	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

// GradeOptions say what to grade, and where the marks go.
type GradeOptions struct {
	Exercise               string
	Files                  []string
	CSV, Gradescope, JUnit string
	Budget                 time.Duration
	Jobs                   int
}

// ListExercises prints the built-in exercises.
func ListExercises(terminal Terminal) error {
	table := tabwriter.NewWriter(terminal.Out, 0, 0, 2, ' ', 0)
	for _, listing := range catalog.Exercises() {
		fmt.Fprintf(table, "%s\t%s\n", listing.Name, listing.Summary)
	}
	fmt.Fprint(table, "\nBegin with: rubble grade NAME --starter FILE\nCheck with: rubble grade NAME FILE\n")
	return table.Flush()
}

func openExercise(name string) (*grade.Exercise, error) {
	source, err := catalog.FindExercise(name)
	if err != nil {
		return nil, Usagef("%v", err)
	}
	return grade.Open(source)
}

// WriteStarter writes an exercise's starter to a new file.
func WriteStarter(terminal Terminal, name, path string) error {
	exercise, err := openExercise(name)
	if err != nil {
		return err
	}
	if err := createFile(path, exercise.Starter); errors.Is(err, fs.ErrExist) {
		return Usagef("--starter: %s is there already, and nothing is ever overwritten; name a new file", path)
	} else if err != nil {
		return Usagef("--starter: %v", err)
	}
	_, err = fmt.Fprintf(terminal.Out, "Wrote %s\n\nCheck it with: rubble grade %s %[1]s\n", path, name)
	return err
}

// GradeHere is the process that Grade starts for one hand-in.
func GradeHere(ctx context.Context, terminal Terminal, options GradeOptions) error {
	exercise, err := openExercise(options.Exercise)
	if err != nil {
		return err
	}
	return exercise.Serve(ctx, terminal.Out, options.Files[0], options.Budget)
}

// Grade checks the hand-ins, and fails unless all pass. After Ctrl-C it writes no file, as marks would be missing.
func Grade(ctx context.Context, terminal Terminal, options GradeOptions) error {
	exercise, err := openExercise(options.Exercise)
	if err != nil {
		return err
	}
	reports, err := claimReports(terminal, options)
	if err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return fmt.Errorf("cannot find this program, to start the checks: %w", err)
	}
	class := grade.Class{Exercise: exercise, Budget: options.Budget, Jobs: options.Jobs, Command: []string{
		program, "grade", "--here", fmt.Sprint("--timeout=", options.Budget), "--", options.Exercise,
	}}
	var results []grade.Result
	failed := 0
	for result := range class.Grade(ctx, options.Files) {
		results = append(results, result)
		if !result.Passed() {
			failed++
		}
		if len(options.Files) == 1 {
			fmt.Fprint(terminal.Out, result.Details())
		} else {
			fmt.Fprint(terminal.Out, result.Summary())
		}
	}
	if len(results) < len(options.Files) {
		fmt.Fprintf(terminal.Err, "Interrupted after %d of %d hand-ins; no file was written.\n", len(results), len(options.Files))
		return nil
	}
	if len(results) > 1 {
		fmt.Fprintf(terminal.Out, "%d passed, %d failed\n", len(results)-failed, failed)
	}
	for _, r := range reports {
		if r.file != nil {
			err = errors.Join(err, r.file.Write(func(w io.Writer) error { return r.write(w, results) }))
		}
	}
	if err == nil && failed > 0 {
		return ErrReported
	}
	return err
}

type gradeReport struct {
	file  *output.File // nil if it is not wanted
	write func(io.Writer, []grade.Result) error
}

func claimReports(terminal Terminal, options GradeOptions) ([]gradeReport, error) {
	claims := newClaims(scenario.Options{}, terminal.readers)
	claims.taken = append(claims.taken, claim{options.Exercise, "the exercise"})
	for _, file := range options.Files {
		claims.taken = append(claims.taken, claim{file, "a hand-in"})
	}
	reports := []gradeReport{
		{claims.claim("--csv", options.CSV), grade.WriteCSV},
		{claims.claim("--gradescope", options.Gradescope), grade.WriteGradescope},
		{claims.claim("--junit", options.JUnit), grade.WriteJUnit},
	}
	return reports, claims.refusal
}
