// Package travel moves a run through time: back for the script's rewind, along the time bar, and to a checkpoint.
// A method returns an error only if that ends the run.
package travel

import (
	"errors"
	"fmt"
	"slices"

	"rubble/engine/frame"
	"rubble/scripting/scenario/internal/checkpoint"
	"rubble/scripting/scenario/internal/controls"
	"rubble/scripting/scenario/internal/display"
	"rubble/scripting/scenario/internal/history"
	"rubble/scripting/scenario/internal/preview"
	"rubble/scripting/scenario/internal/run"
	"rubble/scripting/scenario/internal/stage"
	"rubble/scripting/scenario/internal/user"
)

var errNoHistory = errors.New("there is no past to go to, as the scenario has world { history = 0 }")

// Travel is a run's past, and what the user has done along the time bar since the last frame.
type Travel struct {
	past
	tuned     []tuned // these hold wherever the user goes, or a slider would lose its value to the next drag
	retracing bool    // the run is at a kept frame, unchanged
}

// tuned is a SetControl or a ResetControl.
type tuned struct {
	name    string
	command frame.Command
}

// New returns one that has no past yet.
func New(of *stage.Stage, u *user.User, p *preview.Preview) *Travel {
	return &Travel{past: past{stage: of, user: u, preview: p}}
}

// Note takes in what has reached the run from outside.
func (t *Travel) Note(change history.Change) {
	t.history.Note(change)
	if change >= history.Gesture {
		t.retracing = false
		t.preview.Outdate()
	}
}

// BeforeFrame comes before each frame that is not taken up again. If the run has gone back, a new future begins.
func (t *Travel) BeforeFrame() {
	t.tuned, t.retracing = nil, false
	t.preview.End()
	t.leaveFuture(false)
	t.remember()
}

// AfterFrame follows a frame that has run to its end.
func (t *Travel) AfterFrame() { t.history.AfterFrame(t.stage.Sim, !t.stage.IsAsync()) }

// BeforeRestart forgets the past, and keeps its curves as ghosts.
func (t *Travel) BeforeRestart() {
	t.leaveFuture(true)
	t.forget()
}

func (t *Travel) forget() {
	t.preview.Restart()
	t.history, t.tuned, t.retracing = history.History{}, nil, false
}

// AfterOpen forgets the ghosts and the preview, as another scenario has been opened.
func (t *Travel) AfterOpen() {
	t.future, t.earlier = display.Curves{}, display.Curves{}
	t.preview.End()
}

// LookAhead starts the forecasts that are out of date.
func (t *Travel) LookAhead() { t.preview.LookAhead(t.user.Selected, t.isVisited()) }

// Tune carries out a SetControl or a ResetControl, and leaves the params that it changes in params.
func (t *Travel) Tune(command frame.Command, params stage.ParamChanges) {
	t.preview.ExpectChange()
	var name string
	var err error
	switch command := command.(type) {
	case frame.SetControl:
		name, err = command.Name, controls.Set(t.stage, command, params)
	case frame.ResetControl:
		name, err = command.Name, controls.Reset(t.stage, command.Name, params)
	}
	if err != nil {
		t.stage.Console.Refuse(err)
		return
	}
	others := slices.DeleteFunc(t.tuned, func(earlier tuned) bool { return earlier.name == name })
	t.tuned = append(others, tuned{name, command})
}

// Seek pauses the run at a kept frame.
func (t *Travel) Seek(to history.Place) error {
	s := t.stage
	if !t.isKept() {
		s.Console.Refuse(errNoHistory)
		return nil
	}
	s.Playback.SetPaused(true)
	if !s.Halted() && !s.Run.Left.Any() && t.history.WantsPresent(s.Sim.Frame()) {
		t.history.Note(history.Changed)
		t.remember()
	}
	if err := t.goTo(to, len(t.tuned) > 0); err != nil {
		return err
	}
	params := stage.ParamChanges{}
	for _, again := range slices.Clone(t.tuned) {
		t.Tune(again.command, params)
	}
	err := s.ChangeParams(params)
	t.retracing = !t.history.Marks.Pending(t.setup())
	return err
}

// SeekBy passes over the frames that are not kept.
func (t *Travel) SeekBy(frames int) error {
	now := t.stage.Sim.Frame()
	if frames > 0 {
		return t.Seek(history.AtFrame(max(now+uint64(frames), t.history.After(now))))
	}
	return t.Seek(history.AtFrame(now - min(now, uint64(-frames))))
}

// StepOnce keeps the future if a frame would only repeat it.
func (t *Travel) StepOnce() error {
	if now := t.stage.Sim.Frame(); t.retracing && t.stage.Playback.Paused && t.history.After(now) > now {
		return t.SeekBy(1)
	}
	t.retracing = false
	t.stage.Playback.Handle(frame.StepOnce{})
	return nil
}

// Rewind carries out the script's call. The params that it has set in the same frame hold for the new future.
func (t *Travel) Rewind() error {
	s := t.stage
	asked, set, span := s.Run.Rewinding, s.Run.Asked, t.span()
	s.Run.Rewinding, s.Run.Asked, t.retracing = nil, nil, false
	warn := func(text string) { s.Console.WarnOnce(fmt.Sprintf("%s: rewind: %s", asked.Site, text)) }
	wanted := s.Sim.Time() - min(asked.Time, span)
	if span == 0 {
		warn("no history is kept, so the run goes on from here; ask for some with world { history = 10 }")
	} else if err := t.goTo(history.AtTime(wanted), len(t.tuned) > 0); err != nil {
		return err
	}
	if t.history.OutOfRoom && s.Sim.Time() > max(wanted, 0)+s.Sim.Space().Dt {
		warn(fmt.Sprintf("it went back less far than asked, as no more history fits in %d MB", history.Budget>>20))
	}
	for _, warning := range s.Run.Script.Keep(asked) {
		warn(warning)
	}
	t.history.Note(history.Changed)
	s.Run.Asked = set
	return s.SetAsAsked()
}

// LoadCheckpoint goes on from a file. If that fails the run is as it was.
func (t *Travel) LoadCheckpoint(path string) error {
	s := t.stage
	if s.Run.Script == nil {
		return s.Failures.Survive(stage.CommandFailure, stage.ErrNotLoaded)
	}
	file, err := checkpoint.Read(s, path)
	if err != nil {
		return s.Failures.Survive(stage.CommandFailure, err)
	}
	before, tuned, future, earlier := s.Run.Moment(), s.Loader.Tuning.Values(), t.future, t.earlier
	t.leaveFuture(true)
	if err := checkpoint.Resume(s, file, false); err != nil {
		s.Loader.Tuning.Restore(tuned)
		t.future, t.earlier = future, earlier
		return s.Failures.Survive(stage.CommandFailure, errors.Join(err, s.Restore(before)))
	}
	t.forget()
	s.Drag, s.FirstID = run.Drag{}, 0
	s.Failures.Clear(stage.HookFailure)
	s.Console.Tell(frame.NoticeLine, "Loaded "+path)
	return nil
}
