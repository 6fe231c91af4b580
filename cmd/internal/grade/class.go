package grade

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"
)

// Class grades hand-ins, each in a process of its own.
type Class struct {
	Exercise *Exercise
	// Command is the program and the arguments that, with a hand-in's path after them, call Exercise.Serve.
	Command []string
	Budget  time.Duration // for one hand-in
	Jobs    int           // hand-ins at a time
}

// Serve grades one hand-in, in the process that Class has started. The hand-in has no way to write to w.
func (e *Exercise) Serve(ctx context.Context, w io.Writer, path string, budget time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, 2*budget) // in case Class is no longer there to end it
	defer cancel()
	for verdict := range e.verdicts(ctx, path, budget) {
		if err := json.NewEncoder(w).Encode(verdict); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Grade yields the results in the order of the files. If ctx ends, so does the sequence.
func (c Class) Grade(ctx context.Context, files []string) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var jobs sync.WaitGroup
		defer jobs.Wait()
		defer cancel()
		waiting, results := make(chan int, len(files)), make([]chan Result, len(files))
		for i := range files {
			waiting <- i
			results[i] = make(chan Result, 1)
		}
		close(waiting)
		for range min(c.Jobs, len(files)) {
			jobs.Go(func() {
				for i := range waiting {
					results[i] <- c.gradeOne(ctx, files[i])
				}
			})
		}
		for _, next := range results {
			if result := <-next; ctx.Err() != nil || !yield(result) {
				return
			}
		}
	}
}

// gradeOne keeps the verdicts that the process has given, however it ends.
func (c Class) gradeOne(ctx context.Context, file string) Result {
	limited, cancel := context.WithTimeout(ctx, c.Budget)
	defer cancel()
	printed, err := exec.CommandContext(limited, c.Command[0], slices.Concat(c.Command[1:], []string{file})...).Output()
	missing := failure("the checks did not end within %v; is there an endless loop?", c.Budget)
	if err != nil && limited.Err() == nil {
		missing = failure("the checker stopped: %v", err)
		if exit, ran := errors.AsType[*exec.ExitError](err); ran && len(exit.Stderr) > 0 {
			said, _, _ := strings.Cut(string(exit.Stderr), "\n")
			missing = failure("the checker stopped: %s", said)
		}
		// The terminal's Ctrl-C reaches the children too, and perhaps first. That is no fault of the hand-in.
		select {
		case <-ctx.Done():
		case <-time.After(250 * time.Millisecond):
		}
	}
	result, verdicts := Result{File: file}, json.NewDecoder(bytes.NewReader(printed))
	for _, check := range c.Exercise.Checks {
		var verdict Verdict
		if verdicts.Decode(&verdict) != nil {
			verdict = missing
		}
		result.Marks = append(result.Marks, Mark{check, verdict})
	}
	return result
}
