package scenario

import (
	"slices"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/scripting/api"
	"rubble/scripting/recording"
	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/tuning"
)

// load runs the top level and, if all of it succeeds, commits it. It calls no hook. After an error the run is as it was.
func (s *session) load(request load.Request) error {
	defer func() { s.busy.Store(s.run.Script) }()
	another := request.First // the caller sets it only to open another scenario
	request.First = another || s.run.Script == nil
	base := s.run.Base(request.Fresh)
	if request.Fresh && !request.First && !s.text.SameText(base.Folder) {
		base.Folder = s.text
	}
	loaded, err := s.loader.Load(request, base)
	if err != nil {
		return err
	}
	if err := loaded.Configure(s.sim); err != nil {
		loaded.Script.Close()
		return err
	}
	// The script that held the workers is about to go, and their locks would refuse the changes to bodies.
	s.sim.Release(sim.CollisionWorker)
	s.sim.Release(sim.MovementWorker)
	if request.Fresh {
		s.leaveFuture(true)
		s.run = s.run.Successor(another && s.run.Script != nil)
		s.keys.restart()
		s.firstID = s.sim.NextID() - 1
		s.forgetHistory()
	}
	if request.Saved || request.First {
		s.text = loaded.Folder
	}
	firstID := s.sim.NextID()
	warnings, err := s.run.Commit(loaded)
	for _, warning := range warnings {
		s.console.Warn(loaded.Folder.MainPath() + ": " + warning)
	}
	s.hand.Adopt(s.run.Script, s.sim, handPlayer{s}, another)
	s.journal = journal{firstID: firstID, held: s.run.Script.Threads().Held(), spoilt: !request.Fresh}
	s.names.forget()
	s.sources.keepOnly(loaded.Folder.Paths())
	s.loader.Tuning.Overrides = loaded.Overrides
	for _, p := range loaded.Script.Params() {
		s.loader.Tuning.Params[p.Name] = p
	}
	if request.First && s.console.Parent == nil && (!request.Resumed || s.loader.Tuning.File.Named) {
		s.announceParams()
	}
	return err
}

// reload loads the scenario again and calls the hook that follows. A run that never got past init starts afresh.
func (s *session) reload(kind failure, request load.Request) error {
	request.Fresh = request.Fresh || !s.run.Started
	variant := s.variant()
	if err := s.load(request); err != nil {
		return s.survive(kind, err)
	}
	s.failures[kind], s.failures[restartFailure], s.failures[hookFailure] = "", "", ""
	if request.Saved {
		s.console.Log(frame.NoticeLine, "Reloaded "+s.loader.Source.File())
		s.warnOfMisspeltHooks()
	}
	if request.Fresh {
		return s.hook(s.run.Init())
	}
	s.run.Reloads++
	s.preview.reloaded = s.run.Script
	if variant.IsSet() && s.variant().IsSet() && s.variant() != variant { // a save has changed the lesson's param
		return s.restart()
	}
	if err := s.hook(s.run.Script.Reloaded()); err != nil {
		return err
	}
	return s.releaseKeys()
}

func (s *session) restart() error {
	s.run.Restarting = false
	if s.run.Script == nil {
		return nil
	}
	return s.reload(restartFailure, load.Request{Fresh: true})
}

func (s *session) variant() api.Value { return s.loader.Tuning.Params[s.run.Lesson().Param].Value }

func (s *session) warnOfMisspeltHooks() {
	for _, warning := range s.run.Script.MisspeltHooks() {
		s.console.Warn(warning)
	}
}

// openAnother replaces the scenario. It returns an error only if that ends the run.
func (s *session) openAnother(open frame.Open) error {
	source, file, err := s.tryOut(open.Name)
	if err != nil {
		s.machine.Note(s.blameSave(err))
		s.console.Warn("Cannot open " + open.Name + ": " + err.Error())
		return nil
	}
	if !s.halted() {
		if err := s.survive(commandFailure, s.run.Script.Finish()); err != nil {
			return err
		}
	}
	s.run.Quitting, s.run.Restarting = false, false
	if s.watches && source.Path != "" && s.sources.watcher == nil {
		s.sources.start()
	}
	if !open.DiscardTuning {
		s.rescueTuning()
	}
	// The flags and --use were meant for the first scenario, so they are dropped.
	before, watched := s.loader, slices.Clone(s.sources.paths)
	s.loader.Source, s.loader.Plugins, s.loader.Tuning = source, nil, tuning.New(file, nil, nil)
	if err := s.load(load.Request{Fresh: true, First: true}); err != nil { // its files have changed since the trial
		s.loader = before
		s.sources.replace(watched)
		return s.survive(commandFailure, err)
	}
	s.threadSettings.replace(nil)
	s.opened++
	s.ghosts = ghosts{}
	s.preview.end()
	s.failures, s.playback, s.run.Reloads = failures{}, newPlayback(s.playback.fps), 0
	clear(s.keys.Held)
	s.console.Log(frame.NoticeLine, "Opened "+source.Name)
	s.warnOfMisspeltHooks()
	return s.hook(s.run.Init())
}

// tryOut runs a scenario in a session of its own, up to the end of its init, so that a broken one costs this one nothing.
func (s *session) tryOut(name string) (source catalog.Source, file tuning.File, err error) {
	if source, err = machine.Find(s.machine, recording.FindScenario, name, catalog.FindAny); err != nil {
		return source, file, err
	}
	trial, err := newSession(Options{Source: source, Limits: s.loader.Limits, OwnParams: s.ownParams}, s.machine, rules{})
	if err != nil {
		return source, file, err
	}
	defer trial.close()
	trial.loader.Running = s.busy.Store
	defer s.busy.Store(s.run.Script)
	return source, trial.loader.Tuning.File, trial.open()
}
