package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"rubble/engine/worker/lab"
)

// CatchPanics turns a panic, in work or on a worker, into an error.
// It keeps the Go stack in a file for a bug report.
func CatchPanics(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = crashError(fmt.Sprint(cause), debug.Stack())
		}
	}()
	err = work()
	if crash, ok := errors.AsType[*lab.CrashError](err); ok {
		return crashError(fmt.Sprintf("%s (on the %s thread)", crash.Cause, crash.Thread), []byte(crash.Stack))
	}
	return err
}

func crashError(cause string, stack []byte) error {
	message := "internal error: " + cause + "\nThis is a fault in Rubble, not in your scenario."
	report, err := os.CreateTemp("", "rubble-crash-*.txt")
	if err == nil {
		_, err = fmt.Fprintf(report, "%s\n%q\n\n%s\n\n%s", versionLine(), os.Args, cause, stack)
		err = cmp.Or(err, report.Close())
	}
	if err != nil {
		return fmt.Errorf("%s The details could not be saved: %w", message, err)
	}
	return fmt.Errorf("%s Please report it, with the details in %s", message, report.Name())
}
