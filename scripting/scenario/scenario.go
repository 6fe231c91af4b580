// Package scenario runs a Lua scenario: it opens it, runs its frames, watches its files and reloads it.
//
// A Scenario is the loop. It takes from its inputs, which are live, recording or replaying, and applies them to a
// session. The session has a loader, which turns files into a value, and the current run, which takes that value in.
//
// One goroutine owns a Scenario; nothing here is safe for concurrent use unless its comment says so.
package scenario

import (
	"context"
	"time"

	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/run"
)

// Scenario is an open scenario, and the loop that runs its frames.
type Scenario struct {
	options Options
	session *session
	inputs  inputs
	arrived input // from the user, and not yet taken
	brake   run.Brake
	lookout lookout

	compared comparison

	frames                int
	lastDue               time.Time
	stepTimes, frameTimes series

	unpublished   bool   // something has changed since the window got a frame
	publishedLine uint64 // the console's last line in that frame
}

// Open loads a scenario and calls its init. With Options.Watch a script's error is shown, not returned,
// and the run starts at the next good save. A wrong flag or --set is a *UsageError.
func Open(options Options) (*Scenario, error) { return OpenContext(context.Background(), options) }

// OpenContext is Open that interrupts the script when ctx ends. If there are no bodies yet, the error is ErrInterrupted.
// Otherwise Run, given that context, ends at once.
func OpenContext(ctx context.Context, options Options) (*Scenario, error) {
	session, inputs, err := connect(&options)
	if err != nil {
		return nil, err
	}
	s := newScenario(options, session, inputs)
	session.startWatching(options.ThreadSettings)
	err = s.interruptible(ctx, hookGrace, func() error { return s.withLookout(s.openCompared) })
	if err == nil && ctx.Err() != nil && !session.run.Started && session.sim.Len() == 0 {
		s.dropCopies()
		session.close()
		return nil, ErrInterrupted
	}
	if err == nil && options.Record != nil && session.isAsync() {
		err = errAsyncRecording
	}
	if err != nil {
		inputs.end(session, err, false)
		s.dropCopies()
		session.close()
		return nil, err
	}
	return s, nil
}

func newScenario(options Options, session *session, inputs inputs) *Scenario {
	s := &Scenario{options: options, session: session, inputs: inputs, unpublished: true}
	session.stop = &s.brake.Stop
	session.sim.StopWhen(session.stop)
	session.sim.OnSlowStep(run.SlowAfter, s.tellSlow)
	return s
}

// Check loads a scenario and calls its init, but runs no frame. It warns of misspelt hooks.
func Check(source catalog.Source, options Options) (warnings []string, err error) {
	options.Source, options.Watch, options.Link = source, false, nil
	s, err := Open(options)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return s.session.run.Script.MisspeltHooks(), nil
}

// Outline is what a top level tells of its scenario.
type Outline = load.Outline

// ReadOutline runs a top level and nothing else: it places no body, calls no hook and prints nothing.
func ReadOutline(options Options) (Outline, error) {
	options.Console, options.Errors = nil, nil
	s, err := newSession(options, machine.Live{}, rules{})
	if err != nil {
		return Outline{}, err
	}
	defer s.close()
	return s.loader.Outline(s.run.Base(true))
}

// Close keeps any unsaved tuning, stops the workers and frees the script.
func (s *Scenario) Close() {
	s.settleTuning()
	s.inputs.close()
	s.dropCopies()
	s.session.close()
}

// StopWorkers joins the workers of a run that has ended, and tells of a join that hung. Twice is harmless.
func (s *Scenario) StopWorkers() { s.session.stopWorkers() }
