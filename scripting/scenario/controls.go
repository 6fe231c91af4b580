package scenario

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/api"
	"rubble/scripting/scenario/internal/load"
)

var errNotLoaded = errors.New("the scenario has not loaded; mend its error and save it")

// paramChanges gathers the params that several commands change, so that they cost one reload.
type paramChanges map[string]api.Value

// setControl changes a setting at once, and leaves a param in params. After an error nothing has changed.
func (s *session) setControl(name, text string, params paramChanges) error {
	if s.run.Script == nil {
		return errNotLoaded
	}
	s.loader.Tuning.Touch(name, s.run.Script, s.run.Declared)
	if api.IsTunableSetting(name) {
		value, err := s.run.Script.ParseSetting(name, text)
		if err != nil {
			return err
		}
		return s.override(api.Settings{{Name: name}: value})
	}
	p, err := s.run.Script.Param(name)
	if err != nil {
		return err
	}
	value, err := p.Parse(text)
	if err == nil {
		params[name] = value
	}
	return err
}

// resetControl goes back to what the script declares: for one control, or with no name for all that are tuned.
func (s *session) resetControl(name string, params paramChanges) error {
	if s.run.Script == nil {
		return errNotLoaded
	}
	s.loader.Tuning.Touch(name, s.run.Script, s.run.Declared)
	declared := api.Settings{}
	switch {
	case name == "":
		for path := range s.loader.Tuning.Overrides {
			declared[path] = s.run.Declared[path]
		}
		for _, p := range s.run.Script.Params() {
			params[p.Name] = p.Default
		}
	case api.IsTunableSetting(name):
		declared.Put(name, s.run.Declared[api.Path{Name: name}])
	default:
		p, err := s.run.Script.Param(name)
		if err != nil {
			return err
		}
		params[name] = p.Default
	}
	if err := s.run.Configure(declared); err != nil {
		return err
	}
	for path := range declared {
		delete(s.loader.Tuning.Overrides, path)
	}
	return nil
}

// changeParams needs one reload if the top level read any of them. Changing a lesson's param restarts the run.
// It empties values, and returns an error only if that ends the run.
func (s *session) changeParams(values paramChanges) error {
	defer clear(values)
	maps.DeleteFunc(values, func(name string, value api.Value) bool { return s.loader.Tuning.Params[name].Value == value })
	if len(values) == 0 {
		return nil
	}
	if _, isVariant := values[s.run.Lesson().Param]; isVariant {
		return s.reload(commandFailure, load.Request{Fresh: true, Tuned: values})
	}
	for name := range values {
		if p, _ := s.run.Script.Param(name); p.ReadAtTopLevel { // it was found when it was set
			return s.reload(commandFailure, load.Request{Tuned: values})
		}
	}
	for name, value := range values {
		s.run.Script.SetParam(name, value)
		s.loader.Tuning.Params[name], _ = s.run.Script.Param(name)
	}
	return nil
}

// setAsAsked carries out the hooks' calls of set. Any that the hooks of a reload make in turn wait for the next
// frame, so that a script cannot keep the loop here for ever.
func (s *session) setAsAsked() error {
	asked := s.run.Asked
	if len(asked) == 0 || s.setting || s.run.Rewinding != nil {
		return nil
	}
	s.run.Asked, s.setting = nil, true
	defer func() { s.setting = false }()
	maps.DeleteFunc(asked, func(name string, _ api.Value) bool { // a reload may have taken it away since
		_, err := s.run.Script.Param(name)
		return err != nil
	})
	return s.changeParams(asked)
}

// override changes settings from outside the script, in a way that outlasts a restart.
func (s *session) override(changes api.Settings) error {
	if s.run.Script != nil {
		if err := s.run.Configure(changes); err != nil {
			return err
		}
	}
	maps.Copy(s.loader.Tuning.Overrides, changes)
	return nil
}

func (s *session) loadThreadSettings(saved bool) error {
	settings, err := readThreadSettings(s.threadSettings.paths[0], s.loader.Limits.FileSize, saved)
	if err != nil {
		return err
	}
	return s.override(settings)
}

// announceParams tells of a params file that the user did not name, and of the values in it that were ignored.
func (s *session) announceParams() {
	if file := &s.loader.Tuning.File; !file.Named && len(file.Values) > 0 {
		s.console.Tell(frame.NoticeLine, "Using the tuned values in "+file.Path)
	}
	s.announceRescued()
	for _, reason := range s.loader.Tuning.Rejected(s.run.Script) {
		s.console.Warn(strings.Replace(reason, ": ", ": ignored: ", 1))
	}
}

func (s *session) saveParams() error {
	if s.run.Script == nil {
		return errNotLoaded
	} else if s.cannotSave != nil {
		return s.cannotSave
	}
	count, err := s.loader.Tuning.Save(s.run.Script, s.run.Declared, s.writeFile)
	if err != nil {
		return err
	}
	noun := "values"
	if count == 1 {
		noun = "value"
	}
	s.console.Tell(frame.NoticeLine, fmt.Sprintf("Saved %d tuned %s to %s", count, noun, s.loader.Tuning.File.Path))
	return nil
}

// seesParams reports whether the controls that were set before a command must be in force when it is carried out.
func seesParams(command frame.Command) bool {
	switch command.(type) {
	case frame.SetControl, frame.MoveCamera, frame.Drag, frame.Pointer, frame.Select, frame.Follow, frame.SetTimeScale:
		return false
	}
	return true
}
