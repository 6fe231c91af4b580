package scenario

import (
	"context"

	"rubble/engine/threading/search"
	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/stage"
)

// Check loads a scenario and calls its init, but runs no frame. It warns of misspelt hooks.
func Check(source catalog.Source, options Options) (warnings []string, err error) {
	options.Source, options.Watch, options.Link = source, false, nil
	s, err := Open(options)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return s.stage.Run.Script.Warnings(), nil
}

// Outline is what a top level tells of its scenario.
type Outline = load.Outline

// ReadOutline runs a top level and nothing else: it places no body, calls no hook and prints nothing.
func ReadOutline(options Options) (Outline, error) {
	options.Console, options.Errors = nil, nil
	s, err := newStage(options, machine.Live{})
	if err != nil {
		return Outline{}, err
	}
	defer s.Close()
	return s.Loader.Outline(s.Run.Base(true))
}

// Explore runs a top level, and searches the orders of the function that it returns. It calls no hook.
// If ctx ends first, there is neither a result nor an error.
func Explore(ctx context.Context, options Options, how search.Options) (*search.Result, error) {
	s, err := newSession(options, machine.Live{}, false)
	if err != nil {
		return nil, err
	}
	defer s.close()
	defer stage.InterruptWhen(ctx, 0, s.Failures.Interrupt)()
	if err := s.Load(load.Request{Fresh: true}); err != nil {
		return nil, unlessInterrupted(err)
	}
	result, err := s.Run.Script.Explore(how)
	return result, unlessInterrupted(err)
}
