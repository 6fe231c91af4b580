package scenario

import (
	"io"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/tuning"
)

// Options say what to run, and how. Only Source is needed.
type Options struct {
	Source catalog.Source

	// These replace what the top level declares; a zero value leaves it alone.
	Set            map[string]string // params, as typed
	Seed           *int64
	Workers        int
	Mode           world.Mode
	Sync           world.Sync
	ThreadSettings string // path of a classic ThreadSettings.txt; selects async mode and is watched

	// Params names a file of tuned values, which the fields above win over. Without one they are saved to
	// SCENARIO.params, and OwnParams has that read too.
	Params    string
	OwnParams bool

	Use []string // more plugins: built-in names or paths

	Compare string // NAME=A,B: the run has the param's first value, and a copy of it runs for each of the others

	Resume string // the path of a checkpoint to go on from
	// Save is given the file of a checkpoint when the run ends without an error, before the hook finish.
	Save func(file []byte, err error)

	HandIn *api.HandIn // for one check of the exercise that Source is

	Limits sandbox.Limits

	Frames   int     // stop after this many; 0 is no limit
	NoFrames bool    // stop before the first frame, once init has succeeded
	FPS      float64 // pace of the frames; 0 is one per dt in real time, or else unpaced
	RealTime bool    // run in real time even without a Link and outside async mode
	Pictured bool    // it will be drawn even without a Link, so keep curves, flashes and the console
	Watch    bool    // reload on save, and survive errors

	Console    io.Writer   // print
	Errors     io.Writer   // notices, and the errors that the run survives
	Link       *frame.Link // nil without a window
	AfterFrame func(*Scenario) error
	WriteFile  func(path, text string) error // whole or not at all; for saving tuned values
	Reading    func(path string)             // is told of each script and table on disk before it is read
	// DropStalled ends a write to Console or Errors that waits for its reader. Another goroutine calls it.
	DropStalled func()
	// BeforeAdding is told the size of each spawn of a top level, and of each field, before the bodies are added.
	BeforeAdding func(bodies int)

	// Record is given the file of a recording, once, when the run ends or turns async; after a *UsageError, never.
	Record func(file []byte, err error)
	// Replay takes the place of Source, the overrides, Limits and Watch. The run then touches no file.
	Replay *Replay
}

// UsageError is a fault of the command line, not of the script.
type UsageError = tuning.UsageError

// IsUsage reports whether an error is a *UsageError.
func IsUsage(err error) bool { return tuning.IsUsage(err) }
