package scenario

import (
	"errors"
	"maps"
	"slices"

	"rubble/engine/frame"
	"rubble/scripting/api"
)

var errNotLoaded = errors.New("the scenario has not loaded; mend its error and save it")

// tuning gathers the params that several commands change, so that they cost one reload.
type tuning map[string]api.Value

func (s *Scenario) controls() []frame.Control {
	if s.script == nil {
		return nil
	}
	return s.script.Controls(s.settings, s.declared, s.overrides)
}

// setControl changes a setting at once, and leaves a param in the tuning. After an error nothing has changed.
func (s *Scenario) setControl(name, text string, params tuning) error {
	if s.script == nil {
		return errNotLoaded
	}
	if api.IsTunableSetting(name) {
		value, err := api.ParseSetting(name, text)
		if err != nil {
			return err
		}
		return s.override(api.Settings{{Name: name}: value})
	}
	p, err := s.script.Param(name)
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
func (s *Scenario) resetControl(name string, params tuning) error {
	if s.script == nil {
		return errNotLoaded
	}
	declared := api.Settings{}
	switch {
	case name == "":
		for path := range s.overrides {
			declared[path] = s.declared[path]
		}
		for _, p := range s.script.Params() {
			params[p.Name] = p.Default
		}
	case api.IsTunableSetting(name):
		declared.Put(name, s.declared[api.Path{Name: name}])
	default:
		p, err := s.script.Param(name)
		if err != nil {
			return err
		}
		params[name] = p.Default
	}
	if err := s.configure(declared); err != nil {
		return err
	}
	for path := range declared {
		delete(s.overrides, path)
	}
	return nil
}

// tune changes params, with one reload if the top level read any of them. Turning a lesson's param restarts the run.
// It empties the tuning, and returns an error only if that ends the run.
func (s *Scenario) tune(values tuning) error {
	defer clear(values)
	maps.DeleteFunc(values, func(name string, value api.Value) bool { return s.params[name].Value == value })
	if len(values) == 0 {
		return nil
	}
	if _, turned := values[s.Lesson().Param]; turned {
		return s.reload(tuneFault, load{fresh: true, tuned: values})
	}
	for name := range values {
		if p, _ := s.script.Param(name); p.ReadAtTopLevel { // it was found when it was set
			return s.reload(tuneFault, load{tuned: values})
		}
	}
	for name, value := range values {
		s.script.SetParam(name, value)
		s.params[name], _ = s.script.Param(name)
	}
	return nil
}

// holdBackSliders takes out the commands that can wait for the next frame. A slider sends values faster than
// frames pass, and each may cost a reload.
func holdBackSliders(commands []frame.Command) (now, later []frame.Command) {
	if slices.ContainsFunc(commands, seesParams) {
		return commands, nil
	}
	for _, command := range commands {
		if _, isSet := command.(frame.SetControl); isSet {
			later = append(later, command)
		} else {
			now = append(now, command)
		}
	}
	return now, later
}

// seesParams reports whether the controls that were set before a command must be in force when it is obeyed.
func seesParams(command frame.Command) bool {
	switch command.(type) {
	case frame.SetControl, frame.MoveCamera, frame.Drag, frame.Select, frame.Follow, frame.SetTimeScale:
		return false
	}
	return true
}
