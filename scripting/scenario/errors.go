package scenario

import (
	"errors"
	"strings"

	"rubble/engine/frame"
	"rubble/engine/worker/lab"
	"rubble/scripting/files"
	"rubble/scripting/sandbox"
)

// failure says where an error came from, and so what takes it off the screen again.
type failure int

const (
	hookFailure    failure = iota // halts the run until the next good load
	saveFailure                   // the files on disk do not load; the old script runs on
	restartFailure                // a restart failed; the old script runs on
	threadsFailure                // the thread settings on disk cannot be read; the old ones hold
	commandFailure                // something asked in the window failed and changed nothing, so a notice is enough
	failureKinds
)

// failures is the error on the screen for each kind, or "".
type failures [failureKinds]string

// survive shows an error and goes on, or returns it if the run does not survive errors. A nil error clears the kind.
func (s *session) survive(kind failure, err error) error {
	s.machine.Note(s.blameSave(err))
	fault, isScript := errors.AsType[*sandbox.Error](err)
	_, isUnfinished := errors.AsType[files.UnfinishedSave](err)
	_, isCrash := errors.AsType[*lab.CrashError](err)
	switch {
	case isCrash: // no save can mend it
		return err
	case err == nil:
		s.failures[kind] = ""
		return nil
	case isUnfinished:
		s.console.Warn(err.Error())
		return nil
	case isScript && (fault.Interrupted || !s.survives):
		return fault
	case kind == commandFailure:
		s.console.Refuse(err)
		return nil
	case isScript:
		s.failures[kind] = fault.Report()
	case !s.survives && kind != threadsFailure:
		return err
	default:
		s.failures[kind] = err.Error()
	}
	s.console.Tell(frame.ErrorLine, s.failures[kind])
	return nil
}

// hook takes what a hook returned, and changes the params that it set. An error halts the run.
func (s *session) hook(err error) error {
	if err == nil {
		return s.setAsAsked()
	}
	// These wait for the end of the frame, which is not reached.
	s.run.Quitting, s.run.Restarting, s.run.Rewinding, s.run.Asked, s.playback.steps = false, false, nil, nil, 0
	return s.survive(hookFailure, err)
}

// halted reports whether no hook may run: none has loaded yet, or one has failed.
func (s *session) halted() bool { return s.run.Script == nil || s.failures[hookFailure] != "" }

// String returns the errors in force. A broken save comes first, being what the user did last.
func (f *failures) String() string {
	var shown []string
	for _, kind := range [...]failure{saveFailure, restartFailure, hookFailure, threadsFailure} {
		if f[kind] != "" {
			shown = append(shown, f[kind])
		}
	}
	return strings.Join(shown, "\n")
}
