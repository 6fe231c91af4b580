package scenario

import (
	"errors"
	"path/filepath"
	"slices"

	"rubble/engine/frame"
	"rubble/scripting/recording"
	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/checkpoint"
	"rubble/scripting/scenario/internal/controls"
	"rubble/scripting/scenario/internal/history"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/preview"
	"rubble/scripting/scenario/internal/run"
	"rubble/scripting/scenario/internal/stage"
	"rubble/scripting/scenario/internal/stepper"
	"rubble/scripting/scenario/internal/travel"
	"rubble/scripting/scenario/internal/tuning"
	"rubble/scripting/scenario/internal/user"
)

// session is a scenario as a user works on it: a stage, and the parts round it. It hands each input to the part whose
// job that is. It knows nothing of the loop, or of whether it is recorded.
type session struct {
	*stage.Stage
	user    *user.User
	stepper *stepper.Stepper
	preview *preview.Preview
	travel  *travel.Travel
	saver   controls.Saver
	watches watches
	opened  int // how many other scenarios have been opened
}

// newSession checks the options and prepares an empty run.
func newSession(o Options, m machine.Machine, window bool) (*session, error) {
	s := &session{}
	config, err := o.config(m)
	if err != nil {
		return nil, err
	}
	config.Window, config.Loader.Reading = window, func(path string) {
		s.watches.sources.add(path)
		if o.Reading != nil {
			o.Reading(path)
		}
	}
	if s.Stage, err = stage.New(config); err != nil {
		return nil, err
	}
	s.Listener, s.user, s.preview = listener{s}, user.New(s.Stage), preview.New(s.Stage, o.Link != nil && o.Replay == nil)
	s.stepper, s.travel = stepper.New(s.Stage, s.user), travel.New(s.Stage, s.user, s.preview)
	s.saver = controls.Saver{Stage: s.Stage, Write: o.WriteFile, OwnParams: o.OwnParams}
	if o.Replay != nil {
		s.saver.Refusal = errors.New("a replay writes no params file")
	} else if o.WriteFile == nil {
		s.saver.Refusal = errors.New("this run cannot write files")
	}
	return s, nil
}

// open does the first load and calls init, or goes on from the checkpoint at a path.
func (s *session) open(resume string) error {
	if err := s.watches.loadThreadSettings(s.Stage, false); err != nil {
		return err
	}
	defer s.PassOnNotices()
	if resume != "" {
		return checkpoint.Start(s.Stage, resume)
	}
	return s.Start()
}

func (s *session) close() {
	s.preview.Close()
	s.watches.close()
	s.Close()
}

// apply is the only way in for an input, and has one fixed order, so that a replay can repeat it.
// It returns an error only if that ends the run.
func (s *session) apply(in input) error {
	if in.isEmpty() {
		return nil
	}
	defer func() { s.Run.Camera.Track() }()
	if in.saved || in.threadsSaved {
		s.travel.Note(history.Changed)
	}
	if in.threadsSaved {
		if err := s.Failures.Survive(stage.ThreadsFailure, s.watches.loadThreadSettings(s.Stage, true)); err != nil {
			return err
		}
	}
	if in.saved {
		s.preview.ExpectChange()
		if err := s.Reload(stage.SaveFailure, load.Request{Saved: true}); err != nil {
			return err
		}
	}
	params := stage.ParamChanges{}
	for _, command := range travel.JoinSeeks(in.commands) {
		s.travel.Note(travel.ChangeBy(command))
		if seesParams(command) {
			if err := s.ChangeParams(params); err != nil {
				return err
			}
		}
		if err := s.handle(command, params); err != nil {
			return err
		}
	}
	return s.ChangeParams(params)
}

func (s *session) handle(command frame.Command, params stage.ParamChanges) error {
	switch command := command.(type) {
	case frame.TogglePause:
		if !s.Halted() { // a run that an error halted goes on only after a good load
			s.Playback.Handle(command)
		}
	case frame.StepOnce:
		if !s.Halted() {
			return s.travel.StepOnce()
		}
	case frame.SetTimeScale:
		s.Playback.Handle(command)
	case frame.SeekTime:
		return s.travel.Seek(history.AtTime(command.Time))
	case frame.SeekFrame:
		return s.travel.SeekBy(command.By)
	case frame.MoveCamera, frame.Follow:
		s.Run.Camera.Handle(command)
	case frame.Restart:
		return s.Restart()
	case frame.Open:
		return s.openAnother(command)
	case frame.SetControl, frame.ResetControl:
		s.stepper.Spoil()
		s.travel.Tune(command, params)
	case frame.SaveParams:
		s.saver.Save()
	case frame.SaveCheckpoint:
		s.saveCheckpoint()
	case frame.LoadCheckpoint:
		return s.travel.LoadCheckpoint(ownCheckpoint(s.Loader.Source))
	default:
		return s.stepper.Handle(command)
	}
	return nil
}

// ownCheckpoint returns SCENARIO.checkpoint, which the window's keys write and read.
func ownCheckpoint(source catalog.Source) string {
	return filepath.Join(filepath.Dir(source.Path), source.Name+".checkpoint")
}

func (s *session) saveCheckpoint() {
	if s.Loader.Machine.IsReplay() {
		return
	}
	path, err := ownCheckpoint(s.Loader.Source), s.saver.Refusal
	if err == nil {
		var file []byte
		if file, err = checkpoint.Save(s.Stage); err == nil {
			err = s.saver.Write(path, string(file))
		}
	}
	if err != nil {
		s.Console.Warn("Not saved: " + err.Error())
	} else {
		s.Console.Tell(frame.NoticeLine, "Saved a checkpoint to "+path)
	}
}

// openAnother replaces the scenario.
func (s *session) openAnother(open frame.Open) error {
	source, file, err := s.tryOut(open.Name)
	if err != nil {
		s.Loader.Machine.Note(s.Failures.BlameSave(err))
		s.Console.Warn("Cannot open " + open.Name + ": " + err.Error())
		return nil
	}
	if !s.Halted() {
		if err := s.Failures.Survive(stage.CommandFailure, s.Run.Script.Finish()); err != nil {
			return err
		}
	}
	s.Run.Quitting, s.Run.Restarting = false, false
	s.watches.startFor(source, nil)
	if !open.DiscardTuning {
		s.saver.Rescue()
	}
	// The flags and --use were meant for the first scenario, so they are dropped.
	before, watched := s.Loader, slices.Clone(s.watches.sources.paths)
	s.Loader.Source, s.Loader.Plugins, s.Loader.Tuning = source, nil, tuning.New(file, nil, nil)
	if err := s.Load(load.Request{Fresh: true, First: true}); err != nil { // its files have changed since the trial
		s.Loader = before
		s.watches.sources.replace(watched)
		return s.Failures.Survive(stage.CommandFailure, err)
	}
	s.watches.threadSettings.replace(nil)
	s.opened++
	s.travel.AfterOpen()
	s.Failures.ClearAll()
	s.Playback, s.Run.Reloads = stage.NewPlayback(s.Playback.FPS), 0
	clear(s.User.Held)
	s.Console.Log(frame.NoticeLine, "Opened "+source.Name)
	s.Console.WarnEach(s.Run.Script.Warnings())
	return s.AfterHook(s.Run.Init())
}

// tryOut runs a scenario on a stage of its own, up to the end of its init, so that a broken one costs this one nothing.
func (s *session) tryOut(name string) (source catalog.Source, file tuning.File, err error) {
	if source, err = machine.Find(s.Loader.Machine, recording.FindScenario, name, catalog.FindAny); err != nil {
		return source, file, err
	}
	trial, err := newStage(Options{Source: source, Limits: s.Loader.Limits, OwnParams: s.saver.OwnParams}, s.Loader.Machine)
	if err != nil {
		return source, file, err
	}
	defer trial.Close()
	trial.Loader.Running = s.Failures.Running
	defer s.Failures.Running(s.Run.Script)
	return source, trial.Loader.Tuning.File, trial.Start()
}

func (s *session) draw(f *frame.Frame, camera run.Camera) {
	s.Run.Draw(f)
	s.travel.Draw(f)
	s.stepper.Draw(f)
	s.Console.Draw(f)
	f.Camera, f.CameraEdits, f.Selected = camera.Camera, camera.Edits, s.user.Selection(camera.Follow)
	f.Title, f.Path, f.ParamsPath = s.Loader.Source.Name, s.Loader.Source.Path, s.Loader.Tuning.File.Path
	f.Opened, f.Error = s.opened, s.Failures.String()
	f.NamedKeys, f.Controls, f.Input = "", nil, frame.Input{}
	if script := s.Run.Script; script != nil {
		f.NamedKeys, f.Input = script.NamedKeys(), script.Input()
		f.Controls = script.Controls(s.Run.InForce, s.Run.Declared, s.Loader.Tuning.Overrides)
	}
}

// listener passes on to a session's parts what has happened on its stage.
type listener struct{ *session }

func (l listener) BeforeRestart() {
	l.travel.BeforeRestart()
	l.user.Restart()
}

func (l listener) AfterLoad(loaded stage.Loaded) {
	l.stepper.AfterLoad(loaded)
	l.user.ForgetNames()
	l.watches.sources.keepOnly(l.Run.Folder.Paths())
	if !loaded.Fresh && !loaded.Resumed {
		l.preview.Reloaded()
	}
	if loaded.First && l.Console.Parent == nil && (!loaded.Resumed || l.Loader.Tuning.File.Named) {
		l.saver.Announce()
	}
}

func (l listener) AfterReload() error { return l.user.Release() }

func (l listener) AfterRestore() {
	l.stepper.AfterLoad(stage.Loaded{}) // as after a reload, no step can be undone
	l.user.ForgetNames()
}
