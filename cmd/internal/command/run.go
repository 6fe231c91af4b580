package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"

	"rubble/cmd/internal/output"
	"rubble/cmd/internal/viewer"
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
	Video, CSV, Record      string
	Save                    string
	Every                   int // frames between the snapshots of Dump; 0 for the last frame alone
	Width, Height           int
}

// WritesFiles reports whether any output besides the JSON was asked for.
func (run *RunOptions) WritesFiles() bool {
	return cmp.Or(run.Screenshot, run.Video, run.CSV, run.Dump, run.Trace, run.Record, run.Save) != ""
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
	run.Options.Console, run.Options.Errors, run.Options.DropStalled = terminal.Out, terminal.Err, terminal.dropStalled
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

func runHeadless(ctx context.Context, run RunOptions, outputs *outputs) error {
	if pictures := cmp.Or(outputs.video, outputs.screenshot); pictures != nil {
		if err := outputs.openOffscreen(pictures, &run); err != nil {
			return err
		}
		defer outputs.offscreen.Close()
		if outputs.video == nil {
			afterFrame(&run.Options, outputs.offscreen.remember)
		}
	}
	progress := showProgress(outputs.terminal, &run.Options)
	defer progress.Clear()
	return play(ctx, run.Options, outputs, func(s *scenario.Scenario, unwritten error) error {
		progress.Clear()
		var picture image.Image
		var undrawn error
		if outputs.screenshot != nil {
			picture, undrawn = outputs.offscreen.picture(s)
		}
		outputs.take(s)
		return errors.Join(unwritten, undrawn, outputs.finish(picture))
	})
}

// showProgress counts a run's frames on a terminal. One that is watched has no end to wait for.
func showProgress(terminal Terminal, options *scenario.Options) *output.Progress {
	if options.Watch {
		return nil
	}
	progress, frames := output.NewProgress(terminal.Err, "frames", options.Frames), 0
	options.Console, options.Errors = progress.Above(options.Console), progress.Above(options.Errors)
	afterFrame(options, func(*scenario.Scenario) {
		frames++
		progress.Show(frames)
	})
	return progress
}

// runWithoutDisplay stands in for a window: it ends by itself, and leaves a picture unless other outputs were asked for.
func runWithoutDisplay(ctx context.Context, terminal Terminal, run RunOptions, outputs *outputs) error {
	limit := ""
	if run.Options.Frames == 0 && !run.Options.NoFrames && !run.Options.Watch {
		run.Options.Frames = previewFrames
		limit = fmt.Sprintf(" for %d frames. Use --frames for more, or --headless for no limit and no picture", previewFrames)
	}
	fmt.Fprintf(terminal.Err, "There is no display, so %s runs offscreen%s.\n", run.Scenario, limit)
	if !run.JSON && !run.WritesFiles() {
		if err := outputs.addPreview(run.Options.Source.Name); err != nil {
			return err
		}
	}
	return runHeadless(ctx, run, outputs)
}

// play opens and runs a scenario, and calls atEnd unless it ended in an error.
// The streams are written by then, or atEnd is told why not.
func play(ctx context.Context, options scenario.Options, outputs *outputs, atEnd func(s *scenario.Scenario, unwritten error) error) error {
	return CatchPanics(func() error {
		streams, err := outputs.beginStreams(&options)
		defer streams.discard()
		if err != nil {
			return err
		}
		outputs.record(&options)
		outputs.save(&options)
		options.Reading = outputs.claims.reading
		s, err := open(ctx, options)
		if errors.Is(err, ErrInterrupted) {
			if unwritten := streams.endUnloaded(); unwritten != nil {
				fmt.Fprintln(streams.notices, unwritten)
			}
			return err
		} else if err != nil {
			return cmp.Or(outputs.claims.refusal, err)
		}
		defer s.Close()
		if outputs.claims.refusal != nil {
			return outputs.claims.refusal
		}
		outputs.accepted = true
		streams.start(s)
		if err := s.Run(ctx); err != nil {
			return err
		}
		return atEnd(s, errors.Join(streams.end(s), outputs.unrecorded, outputs.unsaved))
	})
}
