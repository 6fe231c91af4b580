package command

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"

	"rubble/cmd/internal/output"
	"rubble/engine/field"
	"rubble/engine/frame"
	"rubble/scripting/scenario"
)

// outputs is what a run leaves behind. One that fails does not keep the others from being written.
type outputs struct {
	terminal                Terminal
	screenshot, dump, trace *output.File // nil if not wanted
	announce                bool         // the user did not choose where the screenshot goes
	wantJSON                bool
	results                 *output.Results
	comparison              *output.Comparison // of a lesson, to which the run is added
}

func prepareOutputs(terminal Terminal, run RunOptions) (*outputs, error) {
	screenshot, err := prepareFile("--screenshot", run.Screenshot, ".png")
	if err != nil {
		return nil, err
	}
	dump, err := prepareFile("--dump", run.Dump, ".csv")
	if err != nil {
		return nil, err
	}
	trace, err := prepareFile("--trace", run.Trace, ".json")
	return &outputs{terminal: terminal, screenshot: screenshot, dump: dump, trace: trace, wantJSON: run.JSON}, err
}

func prepareFile(flag, path, extension string) (*output.File, error) {
	if path == "" {
		return nil, nil
	}
	if !strings.EqualFold(filepath.Ext(path), extension) {
		return nil, Usagef("%s is %q; the name must end in %s", flag, path, extension)
	}
	file, err := output.Prepare(path)
	if err != nil {
		return nil, Usagef("%s: %v", flag, err)
	}
	return file, nil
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

// take gets what is needed of a scenario that has ended, on its goroutine.
func (o *outputs) take(s *scenario.Scenario) error {
	if o.wantJSON {
		o.results = output.ResultsOf(s)
	}
	if o.comparison != nil {
		o.comparison.Add(s)
	}
	if o.dump == nil {
		return nil
	}
	if neverLoaded(s) {
		return fmt.Errorf("%s was not written, as the scenario never loaded", o.dump.Path)
	}
	return o.dump.Write(func(w io.Writer) error { return field.WriteCSV(w, s.Sim().All()) })
}

// neverLoaded reports whether a run that survives errors ended with nothing but its first one.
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
