package travel

import (
	"maps"
	"slices"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/scenario/internal/display"
	"rubble/scripting/scenario/internal/history"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/preview"
	"rubble/scripting/scenario/internal/run"
	"rubble/scripting/scenario/internal/stage"
	"rubble/scripting/scenario/internal/user"
)

// past is the kept moments of a stage's run, and the curves of the futures that it did not take.
type past struct {
	history history.History
	stage   *stage.Stage
	user    *user.User
	preview *preview.Preview

	future  display.Curves // as far as the run had come, while it is in the past
	earlier display.Curves // of the future that was last left, or of the last run
}

// isKept reports whether the scenario wants a history.
func (p *past) isKept() bool { return p.span() > 0 }

func (p *past) span() float64 { return p.stage.Run.InForce.History(p.stage.Window) }

// isVisited reports whether the run has gone back, and has yet to run a frame.
func (p *past) isVisited() bool { return p.history.IsPast(p.stage.Sim.Frame()) }

func (p *past) setup() history.Setup {
	return history.Setup{Text: p.stage.Run.Folder, Tuning: p.stage.Loader.Tuning}
}

func (p *past) remember() {
	s := p.stage
	view := history.View{Frame: s.Sim.Frame(), Camera: s.Run.Camera, Pointer: s.User.Pointer}
	p.history.BeforeFrame(s.Run, s.Sim, p.span(), view, func() *history.Moment {
		return &history.Moment{Moment: s.Run.Moment(), Tuned: s.Loader.Tuning.Values(), Held: maps.Clone(s.User.Held), Drag: s.Drag}
	})
	if s.Window && p.isKept() {
		p.history.Marks.BeforeFrame(history.Place{Frame: s.Sim.Frame(), Time: s.Sim.Time()}, p.setup())
	}
}

// leaveFuture comes before the curves are lost for good.
func (p *past) leaveFuture(wholeRun bool) {
	if p.isVisited() {
		p.earlier = p.future
	} else if wholeRun {
		if curves := p.stage.Run.Charts.Curves(); !curves.IsEmpty() {
			p.earlier = curves
		}
	}
	p.future = display.Curves{}
}

// goTo takes the run to the kept frame that is nearest to a place, under the present text. The frames after it stay
// kept until the next one runs. Tuned says that controls are about to be set again.
func (p *past) goTo(to history.Place, tuned bool) error {
	s, m := p.stage, p.history.Before(to)
	if m == nil {
		return nil
	}
	if lost := slices.Concat(m.Script.Lost, s.Run.Script.RunningThreads()); len(lost) > 0 {
		slices.Sort(lost)
		s.Console.WarnOnce("These did not go back in time, so the future may differ: " + strings.Join(slices.Compact(lost), "; "))
	}
	if !p.isVisited() {
		p.future = s.Run.Charts.Curves()
	}
	camera, now := s.Run.Camera, s.User
	err := runOn(s, m, to)
	p.preview.End()
	heldThen := s.User.Held
	s.User, s.Drag = now, run.Drag{}
	s.Failures.Clear(stage.HookFailure)
	s.Run.Camera.KeepUserView(camera)
	p.history.Note(history.Changed)
	p.history.Marks.Settle(p.setup())
	if err != nil {
		return s.AfterHook(err)
	}
	if tuned || !s.Text.SameText(s.Run.Folder) {
		p.preview.ExpectChange()
	}
	if err := takeUpText(s); err != nil {
		return err
	}
	released := slices.DeleteFunc(slices.Sorted(maps.Keys(heldThen)), func(key string) bool { return !heldThen[key] || now.Held[key] })
	return p.user.Release(released...)
}

// runOn restores a moment, and runs the frames from there up to a place again. What they print has been seen before.
func runOn(s *stage.Stage, m *history.Moment, to history.Place) error {
	s.Console.Muted = true
	defer func() { s.Console.Muted = false }()
	brake, restore := s.Unbreakable()
	defer restore()
	if err := s.Restore(m.Moment); err != nil {
		return err
	}
	s.Loader.Tuning.Restore(m.Tuned)
	s.User.Held, s.Drag = maps.Clone(m.Held), m.Drag
	for views := m.Views; s.Sim.Frame() < min(m.Until, to.Frame) && s.Sim.Time()+float64(s.Sim.Space().Dt/2) < to.Time; {
		for ; len(views) > 0 && views[0].Frame <= s.Sim.Frame(); views = views[1:] {
			views[0].Camera.Edits = s.Run.Camera.Edits
			s.Run.Camera, s.User.Pointer = views[0].Camera, views[0].Pointer
		}
		if err := s.PlainFrame(brake); err != nil {
			return err
		}
		s.Run.Rewinding = nil
		if err := s.SetAsAsked(); err != nil {
			return err
		}
	}
	s.Run.Quitting, s.Run.Restarting, s.Run.Rewinding = false, false, nil
	return nil
}

// takeUpText reloads a script that has come back from before a save. If that fails, the earlier one runs on.
func takeUpText(s *stage.Stage) error {
	script, earlier := s.Run.Script, s.Run.Folder
	if s.Text.SameText(earlier) {
		s.Failures.Clear(stage.RestartFailure)
		return nil
	}
	s.Run.Folder = s.Text
	err := s.Reload(stage.RestartFailure, load.Request{})
	if s.Run.Script == script {
		s.Run.Folder = earlier
	}
	return err
}

// Draw adds the time bar, the ghosts and the preview to a frame that has its plots.
func (p *past) Draw(f *frame.Frame) {
	f.Past.Kept, f.Preview = p.isKept(), frame.Preview{}
	p.history.Draw(&f.Past, p.stage.Sim.Time(), p.setup())
	if p.preview.Refused {
		return
	}
	ghost, found := p.preview.Draw(f, p.user.Selected)
	if p.isVisited() {
		ghost = p.future
	} else if !found {
		ghost = p.earlier
	}
	ghost.DrawAsGhosts(f, p.isVisited())
}
