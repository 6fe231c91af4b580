package scenario

import (
	"slices"

	"rubble/engine/frame"
	"rubble/engine/sim"
)

// changes is everything that reaches a run from outside between two frames, as plain values.
// All of it passes through apply, in one fixed order, so that a run can be recorded and replayed there.
type changes struct {
	saved        bool // a file of the scenario
	threadsSaved bool
	commands     []frame.Command
}

// apply returns an error only if it ends the run.
func (s *Scenario) apply(c changes) error {
	if !c.saved && !c.threadsSaved && len(c.commands) == 0 {
		return nil
	}
	s.unpublished = true
	defer s.camera.track()
	if c.threadsSaved && s.options.ThreadSettings != "" {
		if err := s.survive(threadsFault, s.retuneThreads(true)); err != nil {
			return err
		}
	}
	if c.saved {
		if err := s.reload(saveFault, load{saved: true}); err != nil {
			return err
		}
	}
	params := tuning{}
	for _, command := range c.commands {
		if seesParams(command) {
			if err := s.tune(params); err != nil {
				return err
			}
		}
		if err := s.obey(command, params); err != nil {
			return err
		}
	}
	return s.tune(params)
}

func (s *Scenario) retuneThreads(saved bool) error {
	settings, err := s.readThreadSettings(saved)
	if err != nil {
		return err
	}
	return s.override(settings)
}

// reload loads the scenario again and calls the hook that follows. A run that never got past init starts afresh.
func (s *Scenario) reload(kind faultKind, how load) error {
	how.fresh = how.fresh || !s.started
	variant := s.Variant()
	if err := s.load(how); err != nil {
		return s.survive(kind, err)
	}
	s.faults[kind], s.faults[loadFault], s.faults[hookFault] = "", "", ""
	if how.saved {
		s.log(frame.NoticeLine, "Reloaded "+s.options.Source.file())
		s.warnOfMisspeltHooks()
	}
	if how.fresh {
		return s.start()
	}
	s.reloads++
	if variant.IsSet() && s.Variant().IsSet() && s.Variant() != variant { // a save has turned the lesson's param
		return s.restart()
	}
	if err := s.hook(s.script.Reloaded()); err != nil {
		return err
	}
	return s.releaseKeys()
}

// start calls init, after a load that started the run afresh.
func (s *Scenario) start() error {
	s.hud, s.shownHUD, s.released = nil, nil, nil
	before := s.sim.NextID()
	err := s.script.Init()
	s.started = err == nil
	if s.sim.NextID() != before {
		s.camera.frameBodies()
	}
	s.camera.track()
	return s.hook(err)
}

func (s *Scenario) restart() error {
	s.restartAsked, s.unpublished = false, true
	if s.script == nil {
		return nil
	}
	return s.reload(loadFault, load{fresh: true})
}

func (s *Scenario) obey(command frame.Command, params tuning) error {
	switch command := command.(type) {
	case frame.TogglePause:
		if !s.halted() { // an error's pause ends only with a good load
			s.paused = !s.paused
		}
	case frame.StepOnce:
		if !s.halted() {
			s.paused = true
			s.stepsAsked++
		}
	case frame.Restart:
		return s.restart()
	case frame.MoveCamera:
		s.camera.move(command.Camera)
	case frame.HoldWorker:
		s.stepped(s.sim.Hold(sim.WorkerName(command.Worker)))
	case frame.AdvanceWorker:
		s.stepped(s.sim.Advance(sim.WorkerName(command.Worker), ""))
	case frame.ReleaseWorker:
		s.sim.Release(sim.WorkerName(command.Worker))
	case frame.SetControl:
		s.refuse(s.setControl(command.Name, command.Value, params))
	case frame.ResetControl:
		s.refuse(s.resetControl(command.Name, params))
	case frame.SaveParams:
		if err := s.saveParams(); err != nil {
			s.notice("Not saved: " + err.Error())
		}
	case frame.Evaluate:
		s.evaluate(command.Line)
	case frame.Select:
		s.selected = command.Body
	case frame.Follow:
		s.camera.followForUser(command.Body)
	case frame.Grab:
		s.grab(command.Body)
	case frame.Drag:
		s.drag(command.To)
	case frame.Throw:
		s.throw(command.Velocity)
	case frame.Open:
		return s.openInstead(command.Name)
	case frame.SetTimeScale:
		s.setTimeScale(command.Scale)
	case frame.Key:
		return s.key(command)
	case frame.Click:
		if !s.halted() {
			return s.hook(s.script.Click(command.From, command.Dir))
		}
	}
	return nil
}

func (s *Scenario) setTimeScale(scale float64) {
	if scale > 0 {
		s.timeScale = min(max(scale, frame.SlowestTime), frame.FastestTime)
	}
}

// key tells the script of a key. A release that comes while an error halts the run is kept for later,
// or the script would take the key to be held for ever.
func (s *Scenario) key(key frame.Key) error {
	if !s.halted() {
		s.held[key.Name] = key.Down
		return s.hook(s.script.Key(key.Name, key.Down))
	}
	if !key.Down && s.held[key.Name] && !slices.Contains(s.released, key.Name) {
		s.released = append(s.released, key.Name)
	}
	return nil
}

func (s *Scenario) releaseKeys() error {
	released := s.released
	s.released = nil
	for _, name := range released {
		if err := s.key(frame.Key{Name: name}); err != nil {
			return err
		}
	}
	return nil
}
