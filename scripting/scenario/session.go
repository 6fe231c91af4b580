package scenario

import (
	"cmp"
	"io"
	"sync/atomic"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/scenario/internal/display"
	"rubble/scripting/scenario/internal/hand"
	"rubble/scripting/scenario/internal/history"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/run"
)

// session is a scenario as a user works on it: the current run, and all that outlasts a restart.
// It reloads and carries out commands. It knows nothing of the loop, or of whether it is recorded.
type session struct {
	rules
	sim     *sim.Sim
	machine machine.Machine
	loader  load.Loader
	run     *run.Run
	text    *load.Folder               // as it was last saved; a run that has gone back may have an earlier one
	busy    atomic.Pointer[api.Script] // the script to interrupt, which may be one that is still loading
	// overtaken says that the script is being interrupted for a save, and not for the end of the run.
	overtaken atomic.Bool

	console                 display.Console
	failures                failures
	sources, threadSettings watch

	history     history.History
	travel      travel
	ghosts      ghosts
	preview     preview
	warned      map[string]bool
	playback    playback
	keys        keyboard
	names       names
	setting     bool // a change that the script asked for with set is being made
	drag        run.Drag
	journal     journal
	stop        *atomic.Bool // the simulation's flag
	hand        hand.Hand
	selected    world.ID
	firstID     world.ID // of this run's bodies, less that of a first run's; ids run on through restarts
	opened      int      // how many other scenarios have been opened
	stepRefusal string   // why a worker could not be stepped by key, last time
}

// rules say what a session may do. They hold for every scenario that it opens.
type rules struct {
	survives  bool // errors are shown, and do not end the run
	watches   bool // saves are noticed
	ownParams bool
	resumes   string // the checkpoint that the first run goes on from, if any
	window    bool   // the run has a window or, in a replay, had one

	writeFile  func(path, text string) error
	cannotSave error // why tuned values cannot be saved, or nil
}

// newSession checks the options and prepares an empty run.
func newSession(o Options, m machine.Machine, rules rules) (*session, error) {
	s := &session{rules: rules, machine: m, playback: newPlayback(o.FPS), warned: map[string]bool{}}
	s.keys.Held = map[string]bool{}
	if o.Link != nil && o.Replay == nil {
		s.preview.news = make(chan struct{}, 1)
	}
	shown := o.Link != nil || o.Pictured
	s.console = display.Console{Out: cmp.Or(o.Console, io.Discard), Errors: cmp.Or(o.Errors, io.Discard), Shown: shown}
	s.loader = load.Loader{
		Source: o.Source, HandIn: o.HandIn, Limits: o.Limits.OrDefault(), Machine: m,
		Print: s.console.Print, Running: s.busy.Store,
		Reading: func(path string) {
			s.sources.add(path)
			if o.Reading != nil {
				o.Reading(path)
			}
		},
	}
	var err error
	if s.loader.Tuning, err = o.tuning(m); err != nil {
		return nil, err
	}
	if s.loader.Plugins, err = o.plugins(m); err != nil {
		return nil, err
	}
	if s.sim, err = sim.New(world.DefaultSettings()); err != nil {
		return nil, err
	}
	s.loader.Sim = s.sim
	s.run = run.New(run.Host{
		Sim: s.sim, Machine: m, MostBodies: s.loader.Limits.Bodies, Shown: shown, Window: rules.window, Adding: o.BeforeAdding,
		User:     &s.keys.User,
		WarnOnce: s.warnOnce, Curves: shown || o.Save != nil,
	})
	return s, nil
}

func (s *session) warnOnce(text string) {
	if !s.warned[text] {
		s.warned[text] = true
		s.console.Warn(text)
	}
}

// startWatching must come before open.
func (s *session) startWatching(threadSettings string) {
	if s.watches && (s.loader.Source.Path != "" || len(s.loader.Plugins) > 0) {
		s.sources.start()
	}
	if threadSettings != "" {
		s.threadSettings.start()
		s.threadSettings.add(threadSettings)
	}
}

// open does the first load, and calls init.
func (s *session) open() error {
	if len(s.threadSettings.paths) > 0 {
		if err := s.loadThreadSettings(false); err != nil {
			return err
		}
	}
	defer s.passOnNotices()
	if s.resumes != "" {
		return s.openCheckpoint(s.resumes)
	}
	switch err := s.load(load.Request{Fresh: true}); {
	case IsUsage(err):
		return err
	case err != nil:
		return s.survive(saveFailure, err)
	}
	return s.hook(s.run.Init())
}

func (s *session) close() {
	s.preview.close()
	s.sources.close()
	s.threadSettings.close()
	s.stopWorkers()
	s.run.Close()
}

func (s *session) stopWorkers() {
	s.sim.Close()
	s.passOnNotices()
}

func (s *session) passOnNotices() {
	for _, notice := range s.sim.DeadlockNotices() {
		s.console.Tell(frame.DeadlockLine, notice)
	}
	for _, notice := range s.sim.Notices() {
		s.console.Warn(notice)
	}
	if s.run.Script != nil {
		for _, notice := range s.run.Script.ThreadNotices() {
			s.console.Warn(notice)
		}
	}
}

// running reports whether frames may run.
func (s *session) running() bool { return !s.halted() && s.playback.playing() }

func (s *session) isAsync() bool { return s.sim.Threads().Mode == world.Async }

func (s *session) draw(f *frame.Frame, camera run.Camera) {
	s.run.Draw(f)
	s.drawFutures(f)
	s.hand.Draw(f)
	s.console.Draw(f)
	f.Camera, f.CameraEdits = camera.Camera, camera.Edits
	f.Title, f.ParamsPath, f.Opened = s.loader.Source.Name, s.loader.Tuning.File.Path, s.opened
	f.Path, f.Input = s.loader.Source.Path, frame.Input{}
	f.Error, f.Controls, f.Selected = s.failures.String(), nil, frame.Selection{}
	f.NamedKeys, f.Past.Kept = "", s.keepsHistory()
	s.history.Draw(&f.Past, s.sim.Time(), s.setup())
	if s.run.Script != nil {
		f.NamedKeys = s.run.Script.NamedKeys()
		f.Controls = s.run.Script.Controls(s.run.InForce, s.run.Declared, s.loader.Tuning.Overrides)
		f.Input = s.run.Script.Input()
	}
	if body, alive := s.sim.Body(s.selected); alive {
		f.Selected = frame.Selection{
			ID: body.ID, Pos: body.Pos, Vel: body.Vel, Spin: body.Spin, Radius: body.Radius, Mass: body.Mass,
			Tag: body.Tag, Material: body.Material, Label: body.Label, Fixed: body.Fixed, Attracts: body.Attracts,
			Data: s.run.Script.ShowData(body.ID), Followed: camera.Follow == body.ID, Grabbed: s.drag.Body == body.ID,
		}
	}
}
