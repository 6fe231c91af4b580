// Package controls changes a run's params and settings from outside its script, and saves what has been tuned.
package controls

import (
	"maps"

	"rubble/engine/frame"
	"rubble/scripting/api"
	"rubble/scripting/scenario/internal/stage"
)

// Set changes a setting at once, and leaves a param in params. After an error nothing has changed.
func Set(s *stage.Stage, set frame.SetControl, params stage.ParamChanges) error {
	script := s.Run.Script
	if script == nil {
		return stage.ErrNotLoaded
	}
	s.Loader.Tuning.Touch(set.Name, script, s.Run.Declared)
	if api.IsTunableSetting(set.Name) {
		value, err := script.ParseSetting(set.Name, set.Value)
		if err != nil {
			return err
		}
		return Override(s, api.Settings{{Name: set.Name}: value})
	}
	p, err := script.Param(set.Name)
	if err != nil {
		return err
	}
	value, err := p.Parse(set.Value)
	if err == nil {
		params[set.Name] = value
	}
	return err
}

// Reset goes back to what the script declares: for one control, or with no name for all that are tuned.
func Reset(s *stage.Stage, name string, params stage.ParamChanges) error {
	script, tuning := s.Run.Script, s.Loader.Tuning
	if script == nil {
		return stage.ErrNotLoaded
	}
	tuning.Touch(name, script, s.Run.Declared)
	declared := api.Settings{}
	switch {
	case name == "":
		for path := range tuning.Overrides {
			declared[path] = s.Run.Declared[path]
		}
		for _, p := range script.Params() {
			params[p.Name] = p.Default
		}
	case api.IsTunableSetting(name):
		declared.Put(name, s.Run.Declared[api.Path{Name: name}])
	default:
		p, err := script.Param(name)
		if err != nil {
			return err
		}
		params[name] = p.Default
	}
	if err := s.Run.Configure(declared); err != nil {
		return err
	}
	for path := range declared {
		delete(tuning.Overrides, path)
	}
	return nil
}

// Override changes settings in a way that outlasts a restart.
func Override(s *stage.Stage, changes api.Settings) error {
	if s.Run.Script != nil {
		if err := s.Run.Configure(changes); err != nil {
			return err
		}
	}
	maps.Copy(s.Loader.Tuning.Overrides, changes)
	return nil
}

// setEnded is Set for a run that has ended. The value is only to be saved, so neither the engine nor any Lua sees it.
func setEnded(s *stage.Stage, set frame.SetControl) {
	script := s.Run.Script
	s.Loader.Tuning.Touch(set.Name, script, s.Run.Declared)
	if api.IsTunableSetting(set.Name) {
		if value, err := api.ParseSetting(set.Name, set.Value, s.Run.IsFlat()); err == nil {
			s.Loader.Tuning.Overrides.Put(set.Name, value)
		}
	} else if p, err := script.Param(set.Name); err == nil {
		if value, err := p.Parse(set.Value); err == nil {
			script.SetParam(set.Name, value)
		}
	}
}

// resetEnded is to Reset what setEnded is to Set.
func resetEnded(s *stage.Stage, name string) {
	script, tuning := s.Run.Script, s.Loader.Tuning
	tuning.Touch(name, script, s.Run.Declared)
	maps.DeleteFunc(tuning.Overrides, func(path api.Path, _ api.Value) bool { return name == "" || path.Name == name })
	for _, p := range script.Params() {
		if name == "" || p.Name == name {
			script.SetParam(p.Name, p.Default)
		}
	}
}
