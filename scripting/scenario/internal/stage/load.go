package stage

import (
	"maps"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/run"
	"rubble/scripting/scenario/internal/tuning"
)

// Listener is told when a stage's script or its whole run is replaced.
type Listener interface {
	// BeforeRestart comes while the old run is still there.
	BeforeRestart()
	// AfterLoad comes once the new script is in place, and before any of its hooks.
	AfterLoad(Loaded)
	// AfterReload follows on_reload. Its error ends the run.
	AfterReload() error
	// AfterRestore follows a return to an earlier moment, which may have had another script.
	AfterRestore()
}

// Loaded describes a load that has been committed.
type Loaded struct {
	load.Request
	Another bool     // it has opened another scenario
	FirstID world.ID // of the bodies that it added
}

type nobody struct{}

func (nobody) BeforeRestart()     {}
func (nobody) AfterLoad(Loaded)   {}
func (nobody) AfterReload() error { return nil }
func (nobody) AfterRestore()      {}

// Load runs the top level and, if all of it succeeds, commits it. It calls no hook. After an error the run is as it was.
func (s *Stage) Load(request load.Request) error {
	defer func() { s.Failures.Running(s.Run.Script) }()
	another := request.First // the caller sets it only to open another scenario
	request.First = another || s.Run.Script == nil
	base := s.Run.Base(request.Fresh)
	if request.Fresh && !request.First && !s.Text.SameText(base.Folder) {
		base.Folder = s.Text
	}
	loaded, err := s.Loader.Load(request, base)
	if err != nil {
		return err
	}
	if err := loaded.Configure(s.Sim); err != nil {
		loaded.Script.Close()
		return err
	}
	// The script that held the workers is about to go, and their locks would refuse the changes to bodies.
	s.Sim.Release(sim.CollisionWorker)
	s.Sim.Release(sim.MovementWorker)
	if request.Fresh {
		s.Listener.BeforeRestart()
		s.Run = s.Run.Successor(another && s.Run.Script != nil)
		s.FirstID = s.Sim.NextID() - 1
	}
	if request.Saved || request.First {
		s.Text = loaded.Folder
	}
	firstID := s.Sim.NextID()
	warnings, err := s.Run.Commit(loaded)
	for _, warning := range warnings {
		s.Console.Warn(loaded.Folder.MainPath() + ": " + warning)
	}
	s.Loader.Tuning.Overrides = loaded.Overrides
	for _, p := range loaded.Script.Params() {
		s.Loader.Tuning.Params[p.Name] = p
	}
	s.Listener.AfterLoad(Loaded{request, another, firstID})
	return err
}

// Start does the first load, and calls init.
func (s *Stage) Start() error {
	switch err := s.Load(load.Request{Fresh: true}); {
	case tuning.IsUsage(err):
		return err
	case err != nil:
		return s.Failures.Survive(SaveFailure, err)
	}
	return s.AfterHook(s.Run.Init())
}

// Reload loads the scenario again and calls the hook that follows. A run that never got past init starts afresh.
// Like all that follows here, it returns an error only if that ends the run.
func (s *Stage) Reload(kind Failure, request load.Request) error {
	request.Fresh = request.Fresh || !s.Run.Started
	variant := s.Variant()
	if err := s.Load(request); err != nil {
		return s.Failures.Survive(kind, err)
	}
	s.Failures.Clear(kind, RestartFailure, HookFailure)
	if request.Saved {
		s.Console.Log(frame.NoticeLine, "Reloaded "+s.Loader.Source.File())
		s.Console.WarnEach(s.Run.Script.Warnings())
	}
	if request.Fresh {
		return s.AfterHook(s.Run.Init())
	}
	s.Run.Reloads++
	if variant.IsSet() && s.Variant().IsSet() && s.Variant() != variant { // a save has changed the lesson's param
		return s.Restart()
	}
	if err := s.AfterHook(s.Run.Script.Reloaded()); err != nil {
		return err
	}
	return s.Listener.AfterReload()
}

// Restart replaces the run.
func (s *Stage) Restart() error {
	s.Run.Restarting = false
	if s.Run.Script == nil {
		return nil
	}
	return s.Reload(RestartFailure, load.Request{Fresh: true})
}

// ParamChanges gathers the params that several commands change, so that they cost one reload.
type ParamChanges map[string]api.Value

// ChangeParams needs one reload if the top level read any of them. Changing a lesson's param restarts the run.
// It empties values.
func (s *Stage) ChangeParams(values ParamChanges) error {
	defer clear(values)
	params := s.Loader.Tuning.Params
	maps.DeleteFunc(values, func(name string, value api.Value) bool { return params[name].Value == value })
	if len(values) == 0 {
		return nil
	}
	if _, isVariant := values[s.Run.Lesson().Param]; isVariant {
		return s.Reload(CommandFailure, load.Request{Fresh: true, Tuned: values})
	}
	for name := range values {
		if p, _ := s.Run.Script.Param(name); p.ReadAtTopLevel { // it was found when it was set
			return s.Reload(CommandFailure, load.Request{Tuned: values})
		}
	}
	for name, value := range values {
		s.Run.Script.SetParam(name, value)
		params[name], _ = s.Run.Script.Param(name)
	}
	return nil
}

// SetAsAsked carries out the hooks' calls of set. Any that the hooks of a reload make in turn wait for the next
// frame, so that a script cannot keep the loop here for ever.
func (s *Stage) SetAsAsked() error {
	asked := s.Run.Asked
	if len(asked) == 0 || s.setting || s.Run.Rewinding != nil {
		return nil
	}
	s.Run.Asked, s.setting = nil, true
	defer func() { s.setting = false }()
	maps.DeleteFunc(asked, func(name string, _ api.Value) bool { // a reload may have taken it away since
		_, err := s.Run.Script.Param(name)
		return err != nil
	})
	return s.ChangeParams(asked)
}

// Restore takes the run back to a moment of its own. After an error it is not fit to go on.
func (s *Stage) Restore(m *run.Moment) error {
	err := s.Run.Restore(m)
	s.Failures.Running(s.Run.Script)
	s.Listener.AfterRestore()
	return err
}
