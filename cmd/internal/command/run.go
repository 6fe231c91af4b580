package command

import (
	"context"
	"errors"
	"fmt"
	"image"

	"rubble/cmd/internal/output"
	"rubble/cmd/internal/viewer"
	"rubble/engine/frame"
	"rubble/scripting/scenario"
)

// previewFrames is how long a scenario runs when there is no window to close: four seconds at the usual dt.
const previewFrames = 240

// RunOptions say what to run and what to keep of it.
type RunOptions struct {
	Scenario string           // a path or a built-in name
	Options  scenario.Options // less the source, the link and the writers
	Headless bool

	JSON                    bool
	Screenshot, Dump, Trace string
	Width, Height           int
}

// Run runs a scenario until it ends or ctx does, and then writes the outputs. Call it on the main goroutine.
func Run(ctx context.Context, terminal Terminal, run RunOptions) error {
	var err error
	if run.Options.Source, err = find(run.Scenario); err != nil {
		return err
	}
	return runSource(ctx, terminal, run)
}

func runSource(ctx context.Context, terminal Terminal, run RunOptions) error {
	run.Options.Console, run.Options.Errors = terminal.Out, terminal.Err
	if run.JSON {
		run.Options.Console = terminal.Err
	}
	outputs, err := prepareOutputs(terminal, run)
	switch {
	case err != nil:
		return err
	case run.Headless:
		return runHeadless(ctx, run, outputs)
	case viewer.HasDisplay():
		return runInWindow(ctx, run, outputs)
	}
	return runWithoutDisplay(ctx, terminal, run, outputs)
}

func runInWindow(ctx context.Context, run RunOptions, outputs *outputs) error {
	window := viewer.Options{Title: "Rubble: " + run.Options.Source.Name, Width: run.Width, Height: run.Height, KeepLast: outputs.screenshot != nil}
	var unwritten error
	report, err := viewer.Window(ctx, window, func(ctx context.Context, link *frame.Link) error {
		run.Options.Link, run.Options.Watch, run.Options.WriteFile = link, true, output.WriteText
		return play(ctx, run.Options, outputs.trace, func(s *scenario.Scenario, untraced error) error {
			unwritten = errors.Join(untraced, outputs.take(s))
			return nil
		})
	})
	if err != nil {
		return err
	}
	if outputs.results != nil {
		outputs.results.Timing.DrawMs = new(scenario.SpreadOf(report.DrawMs))
	}
	return errors.Join(unwritten, outputs.finish(report.Last))
}

func runHeadless(ctx context.Context, run RunOptions, outputs *outputs) error {
	var screen *viewer.Offscreen
	if outputs.screenshot != nil {
		// Before the scenario: it may fail, and the driver's threads must not inherit a worker's core.
		var err error
		if screen, err = viewer.NewOffscreen(run.Width, run.Height); err != nil {
			return fmt.Errorf("cannot draw %s: %w", outputs.screenshot.Path, err)
		}
		defer screen.Close()
		run.Options.Pictured = true
	}
	return play(ctx, run.Options, outputs.trace, func(s *scenario.Scenario, untraced error) error {
		var (
			picture image.Image
			undrawn error
		)
		unwritten := outputs.take(s)
		if screen != nil {
			var last frame.Frame
			s.Draw(&last)
			picture, undrawn = screen.Picture(&last)
		}
		return errors.Join(untraced, unwritten, undrawn, outputs.finish(picture))
	})
}

// runWithoutDisplay stands in for a window: it ends by itself, and leaves a picture unless other outputs were asked for.
func runWithoutDisplay(ctx context.Context, terminal Terminal, run RunOptions, outputs *outputs) error {
	limit := ""
	if run.Options.Frames == 0 && !run.Options.Watch {
		run.Options.Frames = previewFrames
		limit = fmt.Sprintf(" for %d frames. Use --frames for more, or --headless for no limit and no picture", previewFrames)
	}
	fmt.Fprintf(terminal.Err, "There is no display, so %s runs offscreen%s.\n", run.Scenario, limit)
	if !run.JSON && run.Dump == "" && run.Trace == "" && run.Screenshot == "" {
		if err := outputs.addPreview(run.Options.Source.Name); err != nil {
			return err
		}
	}
	return runHeadless(ctx, run, outputs)
}

// play opens and runs a scenario, and calls atEnd unless it ended in an error.
// The trace, if one is wanted, is written by then, or atEnd is told why not.
func play(ctx context.Context, options scenario.Options, trace *output.File, atEnd func(s *scenario.Scenario, untraced error) error) error {
	return Shield(func() error {
		tracer, err := beginTrace(trace, &options)
		if err != nil {
			return err
		}
		defer tracer.discard()
		s, err := scenario.Open(options)
		if err != nil {
			return err
		}
		defer s.Close()
		if err := s.Run(ctx); err != nil {
			return err
		}
		return atEnd(s, tracer.end(s))
	})
}
