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
	stop := interruptWhen(ctx, grace, s.interruptScript)
	err := work()
	stop()
	s.session.machine.Note(err)
	if fault, ok := errors.AsType[*sandbox.Error](err); ok && fault.Interrupted {
		return nil
	}
	return err
}

// interruptWhen calls interrupt again and again, from a while after ctx has ended until stop is called.
func interruptWhen(ctx context.Context, grace time.Duration, interrupt func()) (stop func()) {
	done, ended := make(chan struct{}), make(chan struct{})
	forestall := context.AfterFunc(ctx, func() {
		defer close(ended)
		for wait := grace; ; wait = interruptEvery {
			select {
			case <-done:
				return
			case <-time.After(wait):
			}
			interrupt()
		}
	})
	return func() {
		close(done)
		if !forestall() {
			<-ended
		}
	}
}

// interrupt ends the script's running call. It is safe to call concurrently.
func (s *session) interrupt() {
	if script := s.busy.Load(); script != nil {
		script.Interrupt()
	}
}

// interruptScript ends the script's running call, even if that waits in print. It is safe to call concurrently.
func (s *Scenario) interruptScript() {
	s.session.interrupt()
	for _, other := range s.compared.all() {
		other.session.interrupt()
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
