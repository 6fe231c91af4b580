package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"

	"rubble/cmd/internal/viewer"
	"rubble/scripting/recording"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario"
)

// record has a run with these options write its recording, if one is wanted. Unlike the other outputs it is
// also written after a script's error, which it then serves to report.
func (o *outputs) record(options *scenario.Options) {
	if o.recording == nil {
		return
	}
	notices := options.Errors
	options.Record = func(file []byte, err error) {
		if o.claims.refusal != nil && !o.accepted { // nothing ran, so an earlier recording is worth more
			return
		}
		if err == nil {
			err = o.recording.WriteBytes(file)
		}
		if err != nil {
			fmt.Fprintln(notices, "--record:", err)
			o.unrecorded = fmt.Errorf("%s was not written", o.recording.Path)
		}
	}
}

// Replay plays the recording at run.Scenario, writes the outputs, and compares the hashes. Call it on the main goroutine.
func Replay(ctx context.Context, terminal Terminal, run RunOptions) error {
	recorded, err := readRecording(run.Scenario)
	if err != nil {
		return err
	}
	replay := scenario.NewReplay(recorded)
	if isAbove(replay.Limits(), sandbox.DefaultLimits()) {
		fmt.Fprintln(terminal.Err, "The run was recorded with raised limits on its script, and the replay has the same.")
	}
	if !run.Headless && !viewer.HasDisplay() {
		fmt.Fprintln(terminal.Err, "There is no display, so the replay runs as with --headless.")
		run.Headless = true
	}
	run.Options.Replay, run.Options.Source.Name = replay, replay.Source().Name
	run.Options.Frames = cmp.Or(run.Options.Frames, int(min(recorded.Frames, math.MaxInt32))) // for the progress
	err = runSource(ctx, terminal, run)
	verdict, differs := replay.Verdict()
	if differs != nil {
		fmt.Fprintf(terminal.Err, "%s: %v\n", run.Scenario, differs)
		return cmp.Or(err, ErrReported)
	}
	if verdict != "" {
		fmt.Fprintln(terminal.Err, verdict)
	}
	return err
}

func readRecording(path string) (*recording.Recording, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, Usagef("there is no file %q", path)
	} else if err == nil && info.Mode()&(fs.ModeDir|fs.ModeDevice) != 0 {
		return nil, Usagef("%s is not a file; name one that --record wrote", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, Usagef("%v", err)
	}
	recorded, err := recording.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recorded, nil
}

func isAbove(l, usual sandbox.Limits) bool {
	return l.Time > usual.Time || l.Memory > usual.Memory || l.String > usual.String ||
		l.Nesting > usual.Nesting || l.FileSize > usual.FileSize || l.Bodies > usual.Bodies
}
