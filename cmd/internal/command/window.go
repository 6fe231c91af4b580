package command

import (
	"context"
	"errors"
	"fmt"
	"image"
	"sync/atomic"

	"rubble/cmd/internal/output"
	"rubble/cmd/internal/viewer"
	"rubble/engine/frame"
	"rubble/scripting/scenario"
)

// windowRun is a run in a window. It can finish without the window, as it must when the display is lost.
type windowRun struct {
	RunOptions
	outputs *outputs
	started atomic.Bool
	ended   chan error // yields once the fields below are set

	unwritten error
	last      frame.Frame // only if a screenshot is wanted
}

func runInWindow(ctx context.Context, run RunOptions, outputs *outputs) error {
	if outputs.video != nil {
		if err := outputs.openOffscreen(outputs.video, &run); err != nil {
			return err
		}
		defer outputs.offscreen.Close()
	}
	window := viewer.Options{
		Title: "Rubble: " + run.Options.Source.Name, Width: run.Width, Height: run.Height, KeepLast: outputs.screenshot != nil,
	}
	if run.Options.Replay == nil {
		window.RecentStore = viewer.RecentStore()
	}
	w := &windowRun{RunOptions: run, outputs: outputs, ended: make(chan error, 1)}
	var report viewer.Report
	var err error
	lost := viewer.UntilDisplayIsLost(func() {
		err = CatchPanics(func() (err error) {
			report, err = viewer.Window(ctx, window, w.play)
			return err
		})
	})
	switch {
	case lost:
		return w.finishWithoutWindow()
	case errors.Is(err, ErrInterrupted): // the status tells whether by a signal, or by closing the window
		return nil
	case err != nil:
		return err
	case outputs.results != nil:
		outputs.results.Timing.DrawMs = new(scenario.SpreadOf(report.DrawMs))
	}
	return errors.Join(w.unwritten, outputs.finish(report.Last))
}

func (w *windowRun) play(ctx context.Context, link *frame.Link) error {
	w.started.Store(true)
	w.Options.Link, w.Options.Watch, w.Options.WriteFile = link, true, output.WriteText
	err := play(ctx, w.Options, w.outputs, func(s *scenario.Scenario, unwritten error) error {
		w.unwritten = unwritten
		if w.outputs.screenshot != nil {
			s.Draw(&w.last)
		}
		w.outputs.take(s)
		return nil
	})
	w.ended <- err
	return err
}

func (w *windowRun) finishWithoutWindow() error {
	terminal := w.outputs.terminal
	terminal.readers.HangUp()
	fmt.Fprintln(terminal.Err, "The connection to the display is lost, so the run ends.")
	if !w.started.Load() {
		return ErrInterrupted
	}
	if err := <-w.ended; err != nil {
		return err
	}
	picture, undrawn := w.drawLast()
	return errors.Join(w.unwritten, undrawn, w.outputs.finish(picture))
}

// drawLast draws the screenshot, if one is wanted.
func (w *windowRun) drawLast() (image.Image, error) {
	o := w.outputs
	if o.screenshot == nil {
		return nil, nil
	}
	if o.offscreen == nil {
		if err := o.openOffscreen(o.screenshot, &w.RunOptions); err != nil {
			return nil, err
		}
		defer o.offscreen.Close()
	}
	return o.offscreen.Picture(&w.last)
}
