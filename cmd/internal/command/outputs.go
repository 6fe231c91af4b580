package command

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"

	"rubble/cmd/internal/output"
	"rubble/engine/frame"
	"rubble/scripting/scenario"
)

// outputs is what a run leaves behind. One that fails does not keep the others from being written.
type outputs struct {
	terminal   Terminal
	claims     *claims
	screenshot *output.File // nil if not wanted, as are the other files
	video      *output.File
	series     *output.File
	dump       *output.File
	trace      *output.File
	recording  *output.File
	checkpoint *output.File
	unrecorded error
	unsaved    error
	accepted   bool       // the load read none of the files
	every      int        // frames from one snapshot of the dump to the next
	offscreen  *offscreen // nil unless pictures are drawn apart from a window
	announce   bool       // the user did not choose where the screenshot goes
	wantJSON   bool
	results    *output.Results
	comparison *output.Comparison // of a lesson, to which the run is added
}

func prepareOutputs(terminal Terminal, run RunOptions) (*outputs, error) {
	if run.Every > 0 && run.Dump == "" {
		return nil, Usagef("--every makes a trajectory of --dump, so it needs one, as in --dump run.xyz")
	}
	paths := newClaims(run.Options, terminal.readers)
	if run.Options.Replay != nil {
		paths.taken = append(paths.taken, claim{run.Scenario, "the recording"})
	}
	checkpoint := paths.claim("--save", run.Save) // it alone may replace the one that the run goes on from
	paths.taken = append(paths.taken, claim{run.Options.Resume, "the file of --resume"})
	o := &outputs{
		checkpoint: checkpoint,
		terminal:   terminal, claims: paths, every: run.Every, wantJSON: run.JSON,
		screenshot: paths.claim("--screenshot", run.Screenshot, ".png"),
		video:      paths.claim("--video", run.Video, output.VideoExtensions()...),
		series:     paths.claim("--csv", run.CSV),
		dump:       paths.claim("--dump", run.Dump, ".csv", ".xyz"),
		trace:      paths.claim("--trace", run.Trace, ".json"),
		recording:  paths.claim("--record", run.Record),
	}
	if paths.refusal == nil && o.video != nil {
		if err := output.CheckVideo(o.video); err != nil {
			return nil, Usagef("--video: %v", err)
		}
	}
	return o, paths.refusal
}

// addPreview puts a screenshot in the current folder or, if that is not writable, in a temporary one.
func (o *outputs) addPreview(scenarioName string) error {
	name := "rubble-" + scenarioName + ".png"
	o.announce = true
	var err error
	if o.screenshot, err = output.Prepare(name); err == nil {
		return nil
	}
	folder, tempErr := os.MkdirTemp("", "rubble-")
	if tempErr != nil {
		return err
	}
	o.screenshot, err = output.Prepare(filepath.Join(folder, name))
	return err
}

// save has a run with these options write its checkpoint, if one is wanted.
func (o *outputs) save(options *scenario.Options) {
	if o.checkpoint == nil {
		return
	}
	options.Save = func(file []byte, err error) {
		if err != nil {
			o.unsaved = fmt.Errorf("cannot write %s: %w", o.checkpoint.Path, err)
			return
		}
		o.unsaved = o.checkpoint.WriteBytes(file)
	}
}

// take gets what is needed of a scenario that has ended, on its goroutine. It must come last, as it may stop the workers.
func (o *outputs) take(s *scenario.Scenario) {
	if o.comparison != nil {
		o.comparison.Add(s)
	}
	if o.wantJSON {
		o.results = output.ResultsOf(s)
		// Some lessons' bugs hang only this last join, so it is counted. The other figures stay as the hook finish saw them.
		s.StopWorkers()
		o.results.Races.Deadlocks = s.Stats().Races.Deadlocks
	}
}

// neverLoaded reports whether a run that survives errors ended without ever having loaded.
func neverLoaded(s *scenario.Scenario) bool {
	if s.Sim().Frame() > 0 || s.Sim().Len() > 0 {
		return false
	}
	var shown frame.Frame
	s.Draw(&shown)
	return shown.Error != ""
}

// finish writes the rest. The JSON comes last, so that whoever reads it finds the files in place.
func (o *outputs) finish(picture image.Image) error {
	err := o.writeScreenshot(picture)
	if o.results != nil {
		err = errors.Join(err, o.results.WriteJSON(o.terminal.Out))
	}
	return err
}

func (o *outputs) writeScreenshot(picture image.Image) error {
	if o.screenshot == nil {
		return nil
	}
	if picture == nil {
		return fmt.Errorf("cannot write %s: no frame was drawn", o.screenshot.Path)
	}
	if err := o.screenshot.Write(func(w io.Writer) error { return png.Encode(w, picture) }); err != nil {
		return err
	}
	if path, err := filepath.Abs(o.screenshot.Path); err == nil && o.announce {
		fmt.Fprintln(o.terminal.Err, "The last frame is in", path)
	}
	return nil
}
