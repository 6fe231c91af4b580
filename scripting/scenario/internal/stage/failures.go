package stage

import (
	"errors"
	"strings"
	"sync/atomic"

	"rubble/engine/frame"
	"rubble/engine/worker/lab"
	"rubble/scripting/api"
	"rubble/scripting/files"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/internal/display"
	"rubble/scripting/scenario/internal/machine"
)

// ErrNotLoaded refuses what needs a script, while there is none.
var ErrNotLoaded = errors.New("the scenario has not loaded; mend its error and save it")

// Failure says where an error came from, and so what takes it off the screen again.
type Failure int

// The kinds of failure.
const (
	HookFailure    Failure = iota // halts the run until the next good load
	SaveFailure                   // the files on disk do not load; the old script runs on
	RestartFailure                // a restart failed; the old script runs on
	ThreadsFailure                // the thread settings on disk cannot be read; the old ones hold
	CommandFailure                // something asked in the window failed and changed nothing, so a notice is enough
	failureKinds
)

// Failures is the errors on the screen. It also interrupts the script, which is one more way for that to fail.
type Failures struct {
	Survives bool // errors are shown, and do not end the run
	// Overtaken says that the script is being interrupted for a save, and not for the end of the run.
	Overtaken atomic.Bool

	console *display.Console
	machine machine.Machine
	shown   [failureKinds]string
	busy    atomic.Pointer[api.Script]
}

// Survive shows an error and goes on, or returns it if the run does not survive errors. A nil error clears the kind.
func (f *Failures) Survive(kind Failure, err error) error {
	f.machine.Note(f.BlameSave(err))
	fault, isScript := errors.AsType[*sandbox.Error](err)
	_, isUnfinished := errors.AsType[files.UnfinishedSave](err)
	_, isCrash := errors.AsType[*lab.CrashError](err)
	switch {
	case isCrash: // no save can mend it
		return err
	case err == nil:
		f.Clear(kind)
		return nil
	case isUnfinished:
		f.console.Warn(err.Error())
		return nil
	case isScript && (fault.Interrupted || !f.Survives):
		return fault
	case kind == CommandFailure:
		f.console.Refuse(err)
		return nil
	case isScript:
		f.shown[kind] = fault.Report()
	case !f.Survives && kind != ThreadsFailure:
		return err
	default:
		f.shown[kind] = err.Error()
	}
	f.console.Tell(frame.ErrorLine, f.shown[kind])
	return nil
}

// Has reports whether an error of a kind is on the screen.
func (f *Failures) Has(kind Failure) bool { return f.shown[kind] != "" }

// Clear takes errors off the screen.
func (f *Failures) Clear(kinds ...Failure) {
	for _, kind := range kinds {
		f.shown[kind] = ""
	}
}

// ClearAll takes every error off the screen.
func (f *Failures) ClearAll() { clear(f.shown[:]) }

// String returns the errors in force. A broken save comes first, being what the user did last.
func (f *Failures) String() string {
	var shown []string
	for _, kind := range [...]Failure{SaveFailure, RestartFailure, HookFailure, ThreadsFailure} {
		if f.Has(kind) {
			shown = append(shown, f.shown[kind])
		}
	}
	return strings.Join(shown, "\n")
}

// Running names the script to interrupt, which may be one that is still loading.
func (f *Failures) Running(script *api.Script) { f.busy.Store(script) }

// Interrupt ends the script's running call. It is safe to call concurrently.
func (f *Failures) Interrupt() {
	if script := f.busy.Load(); script != nil {
		script.Interrupt()
	}
}

// BlameSave turns an interruption that made way for a save into the error of a limit, which a run can survive.
func (f *Failures) BlameSave(err error) error {
	if fault, ok := errors.AsType[*sandbox.Error](err); ok && fault.Interrupted && f.Overtaken.Load() {
		fault.Interrupted, fault.Limit, fault.Varies = false, true, true
		fault.Message = "the script was stopped here, because it kept a newer save waiting"
	}
	return err
}
