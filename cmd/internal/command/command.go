// Package command is what each of rubble's commands does, once its flags are read.
package command

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"rubble/scripting/sandbox"
	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

// ErrReported is a failure that the command has already printed.
var ErrReported = errors.New("failed")

// Usagef returns an error that blames the command line.
func Usagef(format string, args ...any) error {
	return &scenario.UsageError{Message: fmt.Sprintf(format, args...)}
}

// Explain returns an error's text; that of a script comes with its source line and traceback.
func Explain(err error) string {
	if fault, ok := errors.AsType[*sandbox.Error](err); ok {
		return fault.Report()
	}
	return err.Error()
}

// endsBatch reports whether an error is the command line's. Among several files, a --set that one cannot take fails only that one.
func endsBatch(err error, files int) bool {
	return scenario.IsUsage(err) && (files == 1 || !strings.HasPrefix(err.Error(), "--set"))
}

func find(pathOrName string) (catalog.Source, error) {
	source, err := catalog.Find(pathOrName)
	if err != nil {
		return source, Usagef("%v", err)
	}
	return source, nil
}

// SpareMemory is for scenario.Options.BeforeAdding. It keeps the garbage from growing as large as a huge world,
// as Go would let it. Collecting often is cheap, since the world's arrays hold no pointers.
func SpareMemory(bodies int) {
	const huge, garbagePercent = 500_000, 8
	if bodies < huge {
		return
	}
	debug.FreeOSMemory()
	if before := debug.SetGCPercent(garbagePercent); before < garbagePercent {
		debug.SetGCPercent(before)
	}
}
