package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/api"
	"rubble/scripting/files"
	"rubble/scripting/recording"
	"rubble/scripting/sandbox"
)

// paramsFile is the file of tuned values, as it was at the start.
type paramsFile struct {
	path     string
	values   []files.Tuned
	settings api.Settings
	strict   bool // a value that the scenario cannot take is an error, not a warning
}

// paramsPath returns where a run's tuned values are saved.
func (o *Options) paramsPath() string {
	if o.Params != "" {
		return o.Params
	}
	return filepath.Join(filepath.Dir(o.Source.Path), o.Source.Name+".params")
}

func (o *Options) readParams(t *tape) (files.Params, error) {
	path := o.paramsPath()
	text, err := t.read(recording.File, filepath.ToSlash(path), func() (string, error) {
		return readText(os.DirFS(filepath.Dir(path)), filepath.Base(path), o.Limits.FileSize)
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return files.Params{}, fileError(path, err)
	}
	return files.ParseParams(path, []byte(text))
}

// openParamsFile checks all that does not depend on the script. Its error is a *UsageError.
func openParamsFile(o *Options) (paramsFile, error) {
	// A script may have moved on since its values were saved, and that must not keep its window shut.
	file := paramsFile{path: o.paramsPath(), settings: api.Settings{}, strict: o.Params != "" && !o.Watch}
	if o.Params == "" && !o.OwnParams {
		return file, nil
	}
	read, err := o.readParams(o.tape)
	if err != nil {
		return file, &UsageError{err.Error()}
	}
	file.values = read.Values
	for _, tuned := range file.values {
		if api.IsTunableSetting(tuned.Name) {
			value, err := api.ParseSetting(tuned.Name, tuned.Value)
			if err != nil {
				return file, &UsageError{fmt.Sprintf("%s:%d: %v", file.path, tuned.Line, err)}
			}
			file.settings.Put(tuned.Name, value)
		}
	}
	return file, nil
}

// valueOf returns the file's value for a param if it has a good one, and else the default.
func (f *paramsFile) valueOf(p api.Param) api.Value {
	if at := slices.IndexFunc(f.values, func(tuned files.Tuned) bool { return tuned.Name == p.Name }); at >= 0 {
		if value, err := p.Parse(f.values[at].Value); err == nil {
			return value
		}
	}
	return p.Default
}

// misfits says, for each value that the script cannot take, why.
func (f *paramsFile) misfits(script *api.Script, set map[string]string) (reasons []string) {
	for _, tuned := range f.values {
		if _, isSet := set[tuned.Name]; isSet || api.IsTunableSetting(tuned.Name) {
			continue
		}
		p, err := script.Param(tuned.Name)
		if err == nil {
			_, err = p.Parse(tuned.Value)
		} else if near := sandbox.Suggest(tuned.Name, api.TunableSettings()); near != "" {
			err = fmt.Errorf("there is no param or setting %q; did you mean %q?", tuned.Name, near)
		}
		if err != nil {
			reasons = append(reasons, fmt.Sprintf("%s:%d: %v", f.path, tuned.Line, err))
		}
	}
	return reasons
}

// announceParams is due after a scenario's first good load. A file that nobody named must not act unseen.
func (s *Scenario) announceParams() {
	if s.options.Params == "" && len(s.paramsFile.values) > 0 {
		s.tell(frame.NoticeLine, "Using the tuned values in "+s.paramsFile.path)
	}
	for _, reason := range s.paramsFile.misfits(s.script, s.options.Set) {
		s.notice(strings.Replace(reason, ": ", ": ignored: ", 1))
	}
}

// saveParams reads the file again first, to keep what a person has written there since.
func (s *Scenario) saveParams() error {
	switch {
	case s.script == nil:
		return errNotLoaded
	case s.options.Replay != nil:
		return errors.New("a replay writes no params file")
	case s.options.WriteFile == nil:
		return errors.New("this run cannot write files")
	}
	old, err := s.options.readParams(nil) // what it finds does not bear on the run
	if err != nil {
		return err
	}
	var values []files.Tuned
	for _, p := range s.script.Params() {
		if p.Value != p.Default && !api.IsTunableSetting(p.Name) {
			values = append(values, files.Tuned{Name: p.Name, Value: p.Value.Exact()})
		}
	}
	for _, name := range api.TunableSettings() {
		if s.declared.IsTunedBy(s.overrides, name) {
			values = append(values, files.Tuned{Name: name, Value: api.TypeSetting(name, s.overrides[api.Path{Name: name}])})
		}
	}
	text := old.Rewrite(values, func(name string) bool {
		_, err := s.script.Param(name)
		return err == nil || api.IsTunableSetting(name)
	})
	if err := s.options.WriteFile(s.paramsFile.path, text); err != nil {
		return err
	}
	count := fmt.Sprintf("%d tuned values", len(values))
	if len(values) == 1 {
		count = "1 tuned value"
	}
	s.tell(frame.NoticeLine, fmt.Sprintf("Saved %s to %s", count, s.paramsFile.path))
	return nil
}
