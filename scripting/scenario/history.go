package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/scenario/internal/history"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/run"
)

// changeBy returns what a command does to the run's past.
func changeBy(command frame.Command) history.Change {
	switch command.(type) {
	case frame.TogglePause, frame.StepOnce, frame.SetTimeScale, frame.Select, frame.SaveParams, frame.SaveCheckpoint:
		return history.Unchanged
	case frame.SeekTime, frame.SeekFrame:
		return history.Unchanged
	case frame.MoveCamera, frame.Follow, frame.Pointer:
		return history.Viewed
	case frame.SetControl, frame.Drag, frame.ScriptDrag:
		return history.Gesture
	}
	return history.Changed
}

// note takes in what an input does to the run.
func (s *session) note(change history.Change) {
	s.history.Note(change)
	if change >= history.Gesture {
		s.travel.retracing, s.preview.stale = false, true
	}
}

func (s *session) setup() history.Setup {
	return history.Setup{Text: s.run.Folder, Tuning: s.loader.Tuning}
}

func (s *session) keepsHistory() bool { return s.run.InForce.History(s.window) > 0 }

// beginFrame comes before each frame that is not taken up again. If the run has gone back, a new future begins.
func (s *session) beginFrame() {
	s.travel = travel{}
	s.preview.end()
	s.leaveFuture(false)
	s.remember()
}

// forgetHistory follows a restart, or the load of a checkpoint.
func (s *session) forgetHistory() {
	wanted := s.preview.wanted
	s.preview.end()
	s.history, s.travel, s.preview.wanted = history.History{}, travel{}, wanted
}

func (s *session) remember() {
	view := history.View{Frame: s.sim.Frame(), Camera: s.run.Camera, Pointer: s.keys.Pointer}
	s.history.BeforeFrame(s.run, s.sim, s.run.InForce.History(s.window), view, func() *history.Moment {
		return &history.Moment{Moment: s.run.Moment(), Tuned: s.loader.Tuning.Values(), Held: maps.Clone(s.keys.Held), Drag: s.drag}
	})
	if s.window && s.keepsHistory() {
		s.history.Marks.BeforeFrame(history.Place{Frame: s.sim.Frame(), Time: s.sim.Time()}, s.setup())
	}
}

// goBack carries out the script's call of rewind. The params that it has set in the same frame hold for the new future.
func (s *session) goBack() error {
	asked, set, span := s.run.Rewinding, s.run.Asked, s.run.InForce.History(s.window)
	s.run.Rewinding, s.run.Asked = nil, nil
	warn := func(text string) { s.warnOnce(fmt.Sprintf("%s: rewind: %s", asked.Site, text)) }
	wanted := s.sim.Time() - min(asked.Time, span)
	if span == 0 {
		warn("no history is kept, so the run goes on from here; ask for some with world { history = 10 }")
	} else if err := s.goTo(history.AtTime(wanted)); err != nil {
		return err
	}
	if s.history.OutOfRoom && s.sim.Time() > max(wanted, 0)+s.sim.Space().Dt {
		warn(fmt.Sprintf("it went back less far than asked, as no more history fits in %d MB", history.Budget>>20))
	}
	for _, warning := range s.run.Script.Keep(asked) {
		warn(warning)
	}
	s.history.Note(history.Changed)
	s.run.Asked = set
	return s.setAsAsked()
}

// goTo takes the run to the kept frame that is nearest to a place, under the present text. The frames after it stay
// kept until the next one runs. It returns an error only if that ends the run.
func (s *session) goTo(to history.Place) error {
	m := s.history.Before(to)
	if m == nil {
		return nil
	}
	lost := slices.Concat(m.Script.Lost, s.run.Script.RunningThreads())
	if slices.Sort(lost); len(lost) > 0 {
		s.warnOnce("These did not go back in time, so the future may differ: " + strings.Join(slices.Compact(lost), "; "))
	}
	if !s.history.IsPast(s.sim.Frame()) {
		s.ghosts.future = s.run.Charts.Curves()
	}
	camera, user := s.run.Camera, s.keys.User
	err := s.runOn(m, to)
	s.preview.end()
	heldThen := s.keys.Held
	s.keys.User, s.drag, s.failures[hookFailure] = user, run.Drag{}, ""
	s.run.Camera.KeepUsers(camera)
	s.note(history.Changed)
	s.history.Marks.Settle(s.setup())
	if err != nil {
		return s.hook(err)
	}
	if len(s.travel.tuned) > 0 || !s.text.SameText(s.run.Folder) {
		s.expectChange()
	}
	if err := s.takeUpText(); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(heldThen)) {
		if heldThen[name] && !user.Held[name] {
			s.keys.owed = append(s.keys.owed, frame.Key{Name: name})
		}
	}
	return s.releaseKeys()
}

// runOn restores a moment, and runs the frames from there up to a place again. What they print has been seen before.
func (s *session) runOn(m *history.Moment, to history.Place) error {
	s.console.Muted = true
	defer func() { s.console.Muted = false }()
	brake, restore := s.unbreakable()
	defer restore()
	if err := s.run.Restore(m.Moment); err != nil {
		return err
	}
	s.meetScript()
	s.loader.Tuning.Restore(m.Tuned)
	s.keys.Held, s.drag = maps.Clone(m.Held), m.Drag
	for views := m.Views; s.sim.Frame() < min(m.Until, to.Frame) && s.sim.Time()+float64(s.sim.Space().Dt/2) < to.Time; {
		for ; len(views) > 0 && views[0].Frame <= s.sim.Frame(); views = views[1:] {
			views[0].Camera.Edits = s.run.Camera.Edits
			s.run.Camera, s.keys.Pointer = views[0].Camera, views[0].Pointer
		}
		if err := s.plainFrame(brake); err != nil {
			return err
		}
		s.run.Rewinding = nil
		if err := s.setAsAsked(); err != nil {
			return err
		}
	}
	s.run.Quitting, s.run.Restarting, s.run.Rewinding = false, false, nil
	return nil
}

// meetScript follows a return to an earlier moment, which may have had another script.
func (s *session) meetScript() {
	s.busy.Store(s.run.Script)
	s.names.forget()
	s.hand.Adopt(s.run.Script, s.sim, handPlayer{s}, false)
	s.journal.spoilt = true
}

// takeUpText reloads a script that has come back from before a save. If that fails, the earlier one runs on.
func (s *session) takeUpText() error {
	script, earlier := s.run.Script, s.run.Folder
	if s.text.SameText(earlier) {
		s.failures[restartFailure] = ""
		return nil
	}
	s.run.Folder = s.text
	err := s.reload(restartFailure, load.Request{})
	if s.run.Script == script {
		s.run.Folder = earlier
	}
	return err
}
