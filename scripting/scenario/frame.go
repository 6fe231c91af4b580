package scenario

import (
	"errors"
	"time"

	"rubble/scripting/scenario/internal/history"
	"rubble/scripting/scenario/internal/run"
)

// runFrame runs update, the step and the step's hooks, or what is left of those. It may return run.ErrBrokenOff.
func (s *Scenario) runFrame() error {
	began, session := s.session.sim.Now(), s.session
	session.playback.countFrame()
	s.unpublished = true
	s.pace(time.Now())
	if !session.run.Left.Any() {
		session.beginFrame()
	}
	s.brake.Release(s.inputs.plannedCut())
	err := s.withLookout(func() error { return session.blameSave(s.advance()) })
	if err != nil {
		session.history.Note(history.Changed)
	}
	if errors.Is(err, run.ErrBrokenOff) {
		s.inputs.noteCut(s.brake.At())
		session.journal.spoilt = true
		session.machine.EndFrame(nil)
		return err
	}
	session.run.EndFrame()
	session.machine.EndFrame(err)
	if errors.Is(err, errReplayOver) {
		return err
	} else if err != nil {
		return session.hook(err)
	}
	s.frames++
	session.console.Refuse(session.hand.Tick(session.run.InForce.StepSeconds()))
	session.history.AfterFrame(session.sim, !session.isAsync())
	s.frameTimes.add(session.sim.Now() - began)
	session.run.Sample(s.frameTimes.last)
	if err := s.runCopies(); err != nil {
		return err
	}
	if s.options.AfterFrame != nil {
		if err := s.options.AfterFrame(s); err != nil {
			return err
		}
	}
	return session.setAsAsked()
}

func (s *Scenario) advance() error {
	if len(s.session.run.Left.Hits) == 0 {
		if err := s.updateAndStep(); err != nil {
			return err
		}
	}
	return s.session.run.ReportHits(&s.brake, s.tellSlow)
}

func (s *Scenario) updateAndStep() error {
	session := s.session
	if !session.run.Left.Step {
		if err := session.run.Script.Update(session.sim.Space().Dt); err != nil {
			return err
		}
	}
	if session.isAsync() {
		if err := s.inputs.beforeAsyncStep(session); err != nil {
			return err
		}
	}
	session.console.Refuse(session.drag.Steer(session.sim))
	took, err := session.run.Step(&s.brake, session.console.Warn, s.tellSlow)
	if !session.run.Left.Step {
		s.stepTimes.add(took)
	}
	return err
}

// pace notes that a frame has begun. If it is more than a period late, the next ones do not hurry to catch up.
func (s *Scenario) pace(began time.Time) {
	const oversleep = 2 * time.Millisecond // of a timer; a shorter period is kept only on average
	s.lastDue = s.due()
	if began.Sub(s.lastDue) > max(s.period(), oversleep) {
		s.lastDue = began
	}
}

// due returns when the next frame is to begin.
func (s *Scenario) due() time.Time { return s.lastDue.Add(s.period()) }

func (s *Scenario) period() time.Duration {
	playback, _ := s.inputs.view(s.session)
	paced := s.options.FPS > 0 || s.options.RealTime || s.options.Link != nil || s.session.isAsync()
	if !paced || playback.paused { // single steps come as they are asked for
		return 0
	}
	const longest = 1e9 // a Duration cannot hold much more
	return time.Duration(min(s.session.frameSeconds(playback), longest) * float64(time.Second))
}
