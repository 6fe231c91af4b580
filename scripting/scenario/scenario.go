// Package scenario runs a Lua scenario: it opens it, runs its frames, watches its files and reloads it.
//
// A Scenario is the loop. It takes from its inputs, which are live, recording or replaying, applies them to a session,
// and has a runner run the session's frames. The session hands each input to one of its parts, in the packages below
// internal. They all work on a stage, which holds the current run.
//
// One goroutine owns a Scenario; nothing here is safe for concurrent use unless its comment says so.
package scenario

import (
	"context"
	"errors"
	"time"

	"rubble/engine/frame"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/internal/stage"
)

// How long a hook may go on once the run's context has ended.
const hookGrace, finishGrace = 100 * time.Millisecond, 800 * time.Millisecond

// ErrInterrupted means that the context ended while a scenario was being opened, before it had any bodies.
var ErrInterrupted = errors.New("interrupted before the run began")

// Scenario is an open scenario, and the loop that runs its frames.
type Scenario struct {
	*Readout
	options  Options
	main     *runner
	compared comparison
	window   publisher
	question question
	lastDue  time.Time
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
	main := newRunner(session, inputs)
	s := &Scenario{Readout: &main.Readout, options: options, main: main}
	s.compared.main, s.compared.adding = session, options.BeforeAdding
	s.window = publisher{link: options.Link, console: &session.Console, draw: s.Draw, changed: true}
	main.show, main.inbox.interrupt = s.window.interim, s.interruptScript
	main.inbox.link, main.inbox.patient = options.Link, options.Replay != nil
	session.watches.start(&options, session.Loader.Plugins)

	err = s.interruptible(ctx, hookGrace, func() error {
		return main.inbox.withLookout(func() error { return s.compared.open(&options) })
	})
	if err == nil && ctx.Err() != nil && !session.Run.Started && session.Sim.Len() == 0 {
		s.compared.close()
		return nil, ErrInterrupted
	}
	if err == nil && options.Record != nil && session.IsAsync() {
		err = errAsyncRecording
	}
	if err != nil {
		inputs.end(session, err, false)
		s.compared.close()
		return nil, err
	}
	return s, nil
}

// Close keeps any unsaved tuning, stops the workers and frees the script.
func (s *Scenario) Close() {
	if link := s.options.Link; link != nil {
		s.main.inbox.takeCommands()
		s.main.session.saver.Settle(s.main.inbox.arrived.commands, link.TuningDiscarded())
	}
	s.main.inputs.close()
	s.compared.close()
}

// StopWorkers joins the workers of a run that has ended, and tells of a join that hung. Twice is harmless.
func (s *Scenario) StopWorkers() {
	s.stage.Sim.Close()
	s.stage.PassOnNotices()
}

// Copies returns those of a comparison: one for each value after the first.
func (s *Scenario) Copies() (copies []*Readout) {
	for _, other := range s.compared.all() {
		copies = append(copies, &other.Readout)
	}
	return copies
}

// Draw fills a frame with the run as it is now.
func (s *Scenario) Draw(f *frame.Frame) {
	session := s.main.session
	playback, camera := s.main.inputs.view(session)
	camera.Track()
	session.draw(f, camera)
	s.compared.draw(f)
	f.Paused, f.TimeScale = playback.Paused || session.Halted(), playback.Scale
	f.Period, f.Unsaved = s.period(), session.saver.Unsaved()
	if s.options.Replay != nil {
		f.Input = frame.Input{} // the viewer of a replay keeps the window's keys and drags
	}
	if s.options.Link != nil {
		f.Catalog, f.Names = listings(), session.user.Names()
	}
}

// interruptible runs work, and interrupts its script if that is still running a while after ctx has ended.
// That is no error.
func (s *Scenario) interruptible(ctx context.Context, grace time.Duration, work func() error) error {
	stop := stage.InterruptWhen(ctx, grace, s.interruptScript)
	err := work()
	stop()
	s.stage.Loader.Machine.Note(err)
	return unlessInterrupted(err)
}

func unlessInterrupted(err error) error {
	if fault, ok := errors.AsType[*sandbox.Error](err); ok && fault.Interrupted {
		return nil
	}
	return err
}

// interruptScript ends the script's running call, even if that waits in print. It is safe to call concurrently.
func (s *Scenario) interruptScript() {
	s.stage.Failures.Interrupt()
	for _, other := range s.compared.all() {
		other.stage.Failures.Interrupt()
	}
	if s.options.DropStalled != nil {
		s.options.DropStalled()
	}
}
