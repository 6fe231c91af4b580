package scenario

import (
	"context"
	"errors"
	"time"

	"rubble/scripting/sandbox"
)

const (
	// How long a hook may go on once the run's context has ended.
	hookGrace   = 100 * time.Millisecond
	finishGrace = 800 * time.Millisecond
	// An interruption is repeated, as it can fall between two calls.
	interruptEvery = time.Millisecond
)

// ErrInterrupted means that the context ended while a scenario was being opened, before it had any bodies.
var ErrInterrupted = errors.New("interrupted before the run began")

// interruptible runs work, and interrupts its script if that is still running a while after ctx has ended.
// That is no error.
func (s *Scenario) interruptible(ctx context.Context, grace time.Duration, work func() error) error {
	done, ended := make(chan struct{}), make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		defer close(ended)
		for wait := grace; ; wait = interruptEvery {
			select {
			case <-done:
				return
			case <-time.After(wait):
			}
			s.interruptScript()
		}
	})
	err := work()
	close(done)
	if !stop() {
		<-ended
	}
	s.session.machine.Note(err)
	if fault, ok := errors.AsType[*sandbox.Error](err); ok && fault.Interrupted {
		return nil
	}
	return err
}

// interruptScript ends the script's running call, even if that waits in print. It is safe to call concurrently.
func (s *Scenario) interruptScript() {
	if script := s.session.busy.Load(); script != nil {
		script.Interrupt()
	}
	if s.options.DropStalled != nil {
		s.options.DropStalled()
	}
}

// blameSave turns an interruption that made way for a save into the error of a limit, which a run can survive.
func (s *session) blameSave(err error) error {
	if fault, ok := errors.AsType[*sandbox.Error](err); ok && fault.Interrupted && s.overtaken.Load() {
		fault.Interrupted, fault.Limit, fault.Varies = false, true, true
		fault.Message = "the script was stopped here, because it kept a newer save waiting"
	}
	return err
}
