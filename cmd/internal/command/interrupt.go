package command

import (
	"context"
	"time"

	"rubble/scripting/scenario"
)

// ErrInterrupted ends a command that had nothing to write yet when the user wanted out.
var ErrInterrupted = scenario.ErrInterrupted

// unlessInterrupted waits for work that nothing is lost by leaving, such as a load. A moment after ctx has ended it
// returns ErrInterrupted, and the work goes on until the process ends.
func unlessInterrupted[T any](ctx context.Context, work func() (T, error)) (T, error) {
	const grace = 400 * time.Millisecond
	var result, none T
	done := make(chan error, 1)
	go func() {
		done <- CatchPanics(func() (err error) {
			result, err = work()
			return err
		})
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return result, err
	case <-time.After(grace):
		return none, ErrInterrupted
	}
}

func open(ctx context.Context, options scenario.Options) (*scenario.Scenario, error) {
	return unlessInterrupted(ctx, func() (*scenario.Scenario, error) { return scenario.OpenContext(ctx, options) })
}

func readOutline(ctx context.Context, options scenario.Options) (scenario.Outline, error) {
	return unlessInterrupted(ctx, func() (scenario.Outline, error) { return scenario.ReadOutline(options) })
}
