package scenario

import (
	"errors"

	"rubble/scripting/scenario/internal/history"
	"rubble/scripting/scenario/internal/run"
)

// runner runs the frames of one session: a scenario's, or a copy's. When a frame is due is not its concern.
type runner struct {
	Readout
	session *session
	inputs  inputs
	inbox   inbox
	frames  int
	show    func() // what there is, in the middle of a slow frame
}

func newRunner(s *session, from inputs) *runner {
	r := &runner{Readout: Readout{stage: s.Stage}, session: s, inputs: from, show: func() {}}
	r.inbox.stage, r.inbox.watches, r.inbox.interrupt = s.Stage, &s.watches, s.Failures.Interrupt
	s.Sim.Internals().OnSlowStep(run.SlowAfter, r.tellSlow)
	return r
}

// runFrame runs update, the step and the step's hooks, or what is left of those. It may return run.ErrBrokenOff.
// If they succeed it calls then, before the params that the hooks have set are changed.
func (r *runner) runFrame(then func() error) error {
	s := r.session
	began := s.Sim.Now()
	s.Playback.CountFrame()
	if !s.Run.Left.Any() {
		s.travel.BeforeFrame()
	}
	s.Brake.Release(r.inputs.plannedCut())
	err := r.inbox.withLookout(func() error { return s.Failures.BlameSave(r.advance()) })
	if err != nil {
		s.travel.Note(history.Changed)
	}
	if errors.Is(err, run.ErrBrokenOff) {
		r.inputs.noteCut(s.Brake.At())
		s.stepper.Spoil()
		s.Loader.Machine.EndFrame(nil)
		return err
	}
	s.Run.EndFrame()
	s.Loader.Machine.EndFrame(err)
	if errors.Is(err, errReplayOver) {
		return err
	} else if err != nil {
		return s.AfterHook(err)
	}
	r.frames++
	s.stepper.AfterFrame()
	s.travel.AfterFrame()
	r.frameTimes.add(s.Sim.Now() - began)
	s.Run.Sample(r.frameTimes.last)
	if err := then(); err != nil {
		return err
	}
	return s.SetAsAsked()
}

func (r *runner) advance() error {
	if len(r.session.Run.Left.Hits) == 0 {
		if err := r.updateAndStep(); err != nil {
			return err
		}
	}
	return r.session.Run.ReportHits(&r.session.Brake, r.tellSlow)
}

func (r *runner) updateAndStep() error {
	s := r.session
	if !s.Run.Left.Step {
		if err := s.Run.Script.Update(s.Sim.Space().Dt); err != nil {
			return err
		}
	}
	if s.IsAsync() {
		if err := r.inputs.beforeAsyncStep(s); err != nil {
			return err
		}
	}
	s.Console.Refuse(s.Drag.Steer(s.Sim))
	took, err := s.Run.Step(&s.Brake, s.Console.Warn, r.tellSlow)
	if !s.Run.Left.Step {
		r.stepTimes.add(took)
	}
	return err
}

// tellSlow shows a notice while a frame is still going on, once in a run.
func (r *runner) tellSlow(notice string) {
	if s := r.session; !s.Run.ToldSlow {
		s.Run.ToldSlow = true
		s.Console.Warn(notice)
		r.show()
	}
}

// settle carries out the script's rewind, quit or restart, which wait for the end of a frame. It reports whether the
// run is over, as it is at its limit in any case.
func (r *runner) settle(atLimit func() bool) (over bool, err error) {
	s := r.session
	if r.Quit() && r.inputs.goesOnAfterQuit() {
		s.Run.Quitting = false
		s.Console.WarnOnce("The script calls quit sooner than it did in the recorded run, so the replay goes on.")
	}
	if s.Run.Rewinding != nil && !s.Run.Quitting && !s.Run.Restarting {
		if err := s.travel.Rewind(); err != nil {
			return true, err
		}
	}
	if r.Quit() || atLimit() {
		return true, nil
	}
	if s.Run.Restarting {
		return false, r.inbox.withLookout(s.Restart)
	}
	return false, nil
}

// canFinish reports whether the hook finish may be called.
func (r *runner) canFinish() bool { return !r.session.Halted() && r.session.Run.Started }
