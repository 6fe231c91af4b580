// Command rubble runs Lua scenarios of colliding bodies, in a window or without one.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"rubble/cmd/internal/command"
	"rubble/scripting/scenario"
)

const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// A window may only be opened on the thread that the process started on.
func init() { runtime.LockOSThread() }

// Go collects garbage each time that the heap has doubled, which in a small world is after a few thousand vectors of a
// script. This array makes it wait longer. It is never touched, so the OS gives it no memory.
var ballast = make([]byte, 16<<20)

func main() {
	status := exitStatus(os.Args[1:])
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

func exitStatus(args []string) int {
	ctx, terminal := command.OpenTerminal()
	err := command.CatchPanics(func() error { return execute(ctx, args, terminal) })
	switch {
	case scenario.IsUsage(err):
		fmt.Fprintln(terminal.Err, "rubble:", err)
		return exitUsage
	case errors.Is(err, command.ErrInterrupted):
		return exitInterrupted
	case errors.Is(err, command.ErrReported):
		return exitFailed
	case err != nil:
		// No prefix: editors look for "file:line:" at the start of a line.
		fmt.Fprintln(terminal.Err, command.Explain(err))
		return exitFailed
	case ctx.Err() != nil:
		return exitInterrupted
	}
	return 0
}
