// Package stage holds a scenario's current run. It loads the scenario into it, replaces it at a restart, and halts it
// after an error. It knows nothing of commands, history or the loop: those parts are given a Stage.
package stage

import (
	"cmp"
	"io"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/scenario/internal/display"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/run"
)

// Config is what a Stage starts from.
type Config struct {
	Loader      load.Loader // New fills in its Sim, Print and Running
	Out, Errors io.Writer   // nil drops what is written

	Survives bool             // errors are shown, and do not end the run
	Window   bool             // the run has a window or, in a replay, had one
	Shown    bool             // something will draw the run
	Curves   bool             // they are kept even if nothing will
	FPS      float64          // of Playback
	Adding   func(bodies int) // as in run.Host
}

// Stage is the current run, and what each run of a scenario takes place on.
type Stage struct {
	Sim      *sim.Sim
	Loader   load.Loader
	Run      *run.Run
	Text     *load.Folder // as it was last saved; a run that has gone back may have an earlier one
	FirstID  world.ID     // of this run's bodies, less that of a first run's; ids run on through restarts
	Window   bool
	Listener Listener

	Console  display.Console
	Failures Failures
	Playback Playback
	Brake    run.Brake
	User     run.User // the keys and the pointer
	Drag     run.Drag

	setting bool // a change that the script asked for with set is being made
}

// New returns a stage whose run has no script yet.
func New(c Config) (*Stage, error) {
	simulation, err := sim.New(world.DefaultSettings())
	if err != nil {
		return nil, err
	}
	s := &Stage{Sim: simulation, Loader: c.Loader, Window: c.Window, Listener: nobody{}, Playback: NewPlayback(c.FPS)}
	s.Console = display.Console{Out: cmp.Or(c.Out, io.Discard), Errors: cmp.Or(c.Errors, io.Discard), Shown: c.Shown}
	s.Failures = Failures{Survives: c.Survives, console: &s.Console, machine: c.Loader.Machine}
	s.Loader.Sim, s.Loader.Print, s.Loader.Running = simulation, s.Console.Print, s.Failures.Running
	if c.Loader.Reading == nil {
		s.Loader.Reading = func(string) {}
	}
	s.User.Held = map[string]bool{}
	s.Run = run.New(run.Host{
		Sim: simulation, Machine: c.Loader.Machine, MostBodies: c.Loader.Limits.Bodies, User: &s.User,
		Shown: c.Shown, Curves: c.Shown || c.Curves, Window: c.Window, Adding: c.Adding, WarnOnce: s.Console.WarnOnce,
	})
	simulation.StopWhen(&s.Brake.Stop)
	return s, nil
}

// Close stops the workers and frees the script.
func (s *Stage) Close() {
	s.Sim.Close()
	s.PassOnNotices()
	s.Run.Close()
}

// PassOnNotices tells the user what the engine and the script's threads have had to say.
func (s *Stage) PassOnNotices() {
	for _, notice := range s.Sim.Internals().DeadlockNotices() {
		s.Console.Tell(frame.DeadlockLine, notice)
	}
	s.Console.WarnEach(s.Sim.Notices())
	if s.Run.Script != nil {
		s.Console.WarnEach(s.Run.Script.ThreadNotices())
	}
}

// Halted reports whether no hook may run: none has loaded yet, or one has failed.
func (s *Stage) Halted() bool { return s.Run.Script == nil || s.Failures.Has(HookFailure) }

// Running reports whether frames may run.
func (s *Stage) Running() bool { return !s.Halted() && s.Playback.Playing() }

// IsAsync reports whether the run is in async mode.
func (s *Stage) IsAsync() bool { return s.Sim.Threads().Mode == world.Async }

// Variant returns the value of the lesson's param, if it has one.
func (s *Stage) Variant() api.Value { return s.Loader.Tuning.Params[s.Run.Lesson().Param].Value }

// FrameSeconds returns how long a paced frame is meant to take.
func (s *Stage) FrameSeconds(p Playback) float64 {
	if p.FPS > 0 {
		return 1 / p.FPS / p.Scale
	}
	seconds := s.Run.InForce.StepSeconds()
	if !s.Window { // nobody is watching, so nothing is gained by going slower than real time
		seconds = min(seconds, s.Sim.Space().Dt)
	}
	return seconds / p.Scale
}

// AfterHook takes what a hook returned, and changes the params that it set. An error halts the run.
func (s *Stage) AfterHook(err error) error {
	if err == nil {
		return s.SetAsAsked()
	}
	// These wait for the end of the frame, which is not reached.
	s.Run.Quitting, s.Run.Restarting, s.Run.Rewinding, s.Run.Asked, s.Playback.Steps = false, false, nil, nil, 0
	return s.Failures.Survive(HookFailure, err)
}

// Unbreakable returns a brake that no input reaches, for frames that are run again. A recording would not repeat a
// cut in them.
func (s *Stage) Unbreakable() (brake *run.Brake, restore func()) {
	brake = new(run.Brake)
	s.Sim.StopWhen(&brake.Stop)
	return brake, func() { s.Sim.StopWhen(&s.Brake.Stop) }
}

// PlainFrame runs a frame that is not paced, recorded or written out.
func (s *Stage) PlainFrame(brake *run.Brake) error {
	defer s.Run.EndFrame()
	if err := s.Run.Script.Update(s.Sim.Space().Dt); err != nil {
		return err
	}
	s.Console.Refuse(s.Drag.Steer(s.Sim))
	if _, err := s.Run.Step(brake, s.Console.Warn, s.Console.Warn); err != nil {
		return err
	}
	defer s.Run.Sample(s.Run.FrameMs)
	return s.Run.ReportHits(brake, s.Console.Warn)
}
