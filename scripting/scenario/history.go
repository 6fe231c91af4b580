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
	case frame.MoveCamera, frame.Follow, frame.Pointer:
		return history.Viewed
	case frame.SetControl, frame.Drag, frame.ScriptDrag:
		return history.Gesture
	}
	return history.Changed
}

// remember comes before each frame that is not taken up again.
func (s *session) remember() {
	view := history.View{Frame: s.sim.Frame(), Camera: s.run.Camera, Pointer: s.keys.Pointer}
	s.history.BeforeFrame(s.run, s.sim, s.run.InForce.History(s.window), view, func() *history.Moment {
		return &history.Moment{Moment: s.run.Moment(), Tuned: s.loader.Tuning.Values(), Held: maps.Clone(s.keys.Held), Drag: s.drag}
	})
}

// goBack carries out the script's call of rewind. The params that it has set in the same frame hold for the new future.
func (s *session) goBack() error {
	asked, set, span := s.run.Rewinding, s.run.Asked, s.run.InForce.History(s.window)
	s.run.Rewinding, s.run.Asked = nil, nil
	warn := func(text string) { s.warnOnce(fmt.Sprintf("%s: rewind: %s", asked.Site, text)) }
	wanted := s.sim.Time() - min(asked.Time, span)
	if span == 0 {
		warn("no history is kept, so the run goes on from here; ask for some with world { history = 10 }")
	} else if err := s.goTo(wanted); err != nil {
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

// goTo takes the run to the kept frame that is nearest to a time, under the present text. The frames after it stay
// kept until the next one runs. It returns an error only if that ends the run.
func (s *session) goTo(time float64) error {
	m := s.history.Before(time + s.sim.Space().Dt/2)
	if m == nil {
		return nil
	}
	lost := slices.Concat(m.Script.Lost, s.run.Script.RunningThreads())
	if slices.Sort(lost); len(lost) > 0 {
		s.warnOnce("These did not go back in time, so the future may differ: " + strings.Join(slices.Compact(lost), "; "))
	}
	text, camera, user := s.run.Folder, s.run.Camera, s.keys.User
	err := s.runOn(m, time)
	heldThen := s.keys.Held
	s.keys.User, s.drag, s.failures[hookFailure] = user, run.Drag{}, ""
	s.run.Camera.KeepUsers(camera)
	s.history.Note(history.Changed)
	if err != nil {
		return s.hook(err)
	}
	if err := s.takeUpText(text); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(heldThen)) {
		if heldThen[name] && !user.Held[name] {
			s.keys.owed = append(s.keys.owed, frame.Key{Name: name})
		}
	}
	return s.releaseKeys()
}

// runOn restores a moment, and runs the frames from there up to a time again. What they print has been seen before.
func (s *session) runOn(m *history.Moment, time float64) error {
	s.console.Muted = true
	defer func() { s.console.Muted = false }()
	if err := s.run.Restore(m.Moment); err != nil {
		return err
	}
	s.meetScript()
	s.loader.Tuning.Restore(m.Tuned)
	s.keys.Held, s.drag = maps.Clone(m.Held), m.Drag
	for views := m.Views; s.sim.Frame() < m.Until && s.sim.Time()+s.sim.Space().Dt/2 < time; {
		for ; len(views) > 0 && views[0].Frame <= s.sim.Frame(); views = views[1:] {
			views[0].Camera.Edits = s.run.Camera.Edits
			s.run.Camera, s.keys.Pointer = views[0].Camera, views[0].Pointer
		}
		if err := s.plainFrame(new(run.Brake)); err != nil {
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

// takeUpText reloads a script that has come back from before a save.
func (s *session) takeUpText(present *load.Folder) error {
	script, earlier := s.run.Script, s.run.Folder
	if present.SameText(earlier) {
		return nil
	}
	s.run.Folder = present
	err := s.reload(restartFailure, load.Request{})
	if s.run.Script == script {
		s.run.Folder = earlier
	}
	return err
}
