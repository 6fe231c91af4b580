package scenario

import (
	"fmt"
	"maps"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/api"
)

// unsavedTuning describes the tuning that would be lost if the scenario ended now.
func (s *session) unsavedTuning() []string {
	if s.cannotSave != nil {
		return nil
	}
	return s.loader.Tuning.Unsaved(s.run.Script, s.run.Declared)
}

// rescueTuning keeps the unsaved tuning of a scenario that ends without the user having been asked about it.
func (s *session) rescueTuning() {
	unsaved := s.unsavedTuning()
	if len(unsaved) == 0 {
		return
	}
	lost := "The tuning was not saved (" + strings.Join(unsaved, "; ") + ")"
	if path, err := s.loader.Tuning.Rescue(s.run.Script, s.run.Declared, s.writeFile); err != nil {
		s.console.Warn(lost + ", and cannot be kept: " + err.Error())
	} else {
		s.console.Warn(lost + ". To go on with it, run with --params " + path)
	}
}

// announceRescued tells of tuning that earlier runs have kept aside, as a window may have had no terminal to say so.
func (s *session) announceRescued() {
	if !s.ownParams || s.machine.IsReplay() {
		return
	}
	latest, count := s.loader.Tuning.Rescued()
	if count == 0 {
		return
	}
	if count > 1 {
		latest += fmt.Sprintf(", the latest of %d such files", count)
	}
	s.console.Warn("An earlier run left unsaved tuning in " + latest + ". Name it with --params to go on with it, or delete it")
}

// settleTuning sees to the tuning of a run that has ended. The window's last commands count too, as a long step
// may have kept them waiting.
func (s *Scenario) settleTuning() {
	session, link := s.session, s.options.Link
	if link == nil || session.run.Script == nil || session.cannotSave != nil {
		return
	}
	for _, command := range append(s.arrived.commands, link.Commands()...) {
		switch command := command.(type) {
		case frame.SetControl:
			session.tuneEnded(command)
		case frame.ResetControl:
			session.resetEnded(command.Name)
		case frame.SaveParams:
			session.save()
		}
	}
	if !link.TuningDiscarded() {
		session.rescueTuning()
	}
}

// tuneEnded takes a value only for it to be saved, so it touches neither the engine nor the script's code.
func (s *session) tuneEnded(set frame.SetControl) {
	script := s.run.Script
	s.loader.Tuning.Touch(set.Name, script, s.run.Declared)
	if api.IsTunableSetting(set.Name) {
		if value, err := api.ParseSetting(set.Name, set.Value, s.run.IsFlat()); err == nil {
			s.loader.Tuning.Overrides.Put(set.Name, value)
		}
	} else if p, err := script.Param(set.Name); err == nil {
		if value, err := p.Parse(set.Value); err == nil {
			script.SetParam(set.Name, value)
		}
	}
}

// resetEnded is to a ResetControl what tuneEnded is to a SetControl.
func (s *session) resetEnded(name string) {
	script := s.run.Script
	s.loader.Tuning.Touch(name, script, s.run.Declared)
	maps.DeleteFunc(s.loader.Tuning.Overrides, func(path api.Path, _ api.Value) bool { return name == "" || path.Name == name })
	for _, p := range script.Params() {
		if name == "" || p.Name == name {
			script.SetParam(p.Name, p.Default)
		}
	}
}

// save carries out a SaveParams.
func (s *session) save() {
	if err := s.saveParams(); err != nil {
		s.console.Warn("Not saved: " + err.Error())
	}
}
