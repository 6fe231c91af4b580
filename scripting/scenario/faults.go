package scenario

import (
	"errors"
	"strings"

	"rubble/engine/frame"
	"rubble/engine/worker"
	"rubble/scripting/sandbox"
)

// faultKind says where an error came from, and so what takes it off the screen again.
type faultKind int

const (
	hookFault    faultKind = iota // halts the run until the next good load
	saveFault                     // the files on disk do not load; the old script runs on
	loadFault                     // a restart failed; the old script runs on
	threadsFault                  // the thread settings on disk cannot be read; the old ones hold
	tuneFault                     // something asked in the window failed and changed nothing, so a notice is enough
	faultKinds
)

// survive shows an error and goes on, or returns it if the run does not survive errors. A nil error clears the kind.
func (s *Scenario) survive(kind faultKind, err error) error {
	s.options.tape.note(err)
	fault, isScript := errors.AsType[*sandbox.Error](err)
	_, isUnfinished := errors.AsType[unfinishedSave](err)
	_, isCrash := errors.AsType[*worker.CrashError](err)
	switch {
	case isCrash: // no save can mend it
		return err
	case err == nil:
		s.faults[kind] = ""
		return nil
	case isUnfinished:
		s.notice(err.Error())
		return nil
	case isScript && (fault.Interrupted || !s.options.Watch):
		return fault
	case kind == tuneFault:
		s.refuse(err)
		return nil
	case isScript:
		s.faults[kind] = fault.Report()
	case !s.options.Watch && kind != threadsFault:
		return err
	default:
		s.faults[kind] = err.Error()
	}
	s.tell(frame.ErrorLine, s.faults[kind])
	return nil
}

// hook takes what a hook returned.
func (s *Scenario) hook(err error) error {
	if err == nil {
		return nil
	}
	s.quit, s.restartAsked, s.stepsAsked = false, false, 0 // they were for the end of a frame that never came
	return s.survive(hookFault, err)
}

// halted reports whether no hook may run: none has loaded yet, or one has failed.
func (s *Scenario) halted() bool { return s.script == nil || s.faults[hookFault] != "" }

// shownFaults returns the errors in force. A broken save comes first, being what the user did last.
func (s *Scenario) shownFaults() string {
	var shown []string
	for _, kind := range [...]faultKind{saveFault, loadFault, hookFault, threadsFault} {
		if s.faults[kind] != "" {
			shown = append(shown, s.faults[kind])
		}
	}
	return strings.Join(shown, "\n")
}
