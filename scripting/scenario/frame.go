package scenario

import (
	"cmp"
	"time"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// runFrame runs update, the step and the step's hooks.
func (s *Scenario) runFrame() error {
	began := time.Now()
	s.stepsAsked, s.unpublished = max(s.stepsAsked-1, 0), true
	s.pace(began)
	err := s.advance()
	s.shownHUD, s.hud = s.hud, s.shownHUD[:0]
	s.camera.track()
	if err != nil {
		return s.hook(err)
	}
	s.frames++
	s.frameTimes.add(time.Since(began))
	if s.options.AfterFrame != nil {
		return s.options.AfterFrame(s)
	}
	return nil
}

func (s *Scenario) advance() error {
	if err := s.script.Update(s.sim.Settings().Space.Dt); err != nil {
		return err
	}
	s.camera.track()
	s.sim.SetViewpoint(s.camera.Viewpoint())
	s.sim.Record(s.script.WantedHits())
	began := time.Now()
	err := s.script.Step(s.settings, s.notice)
	s.stepTimes.add(time.Since(began))
	clear(s.hookFields)
	if err != nil {
		return cmp.Or(s.script.AfterStep(nil), err)
	}
	return s.script.AfterStep(s.sim.Hits())
}

// pace books the frame that began. One that came more than a period late is not made up for.
func (s *Scenario) pace(began time.Time) {
	if s.lastDue = s.due(); began.Sub(s.lastDue) > s.period() {
		s.lastDue = began
	}
}

// due returns when the next frame is to begin.
func (s *Scenario) due() time.Time { return s.lastDue.Add(s.period()) }

func (s *Scenario) period() time.Duration {
	var seconds float64
	switch o := &s.options; {
	case s.paused: // single steps come as they are asked for
	case o.FPS > 0:
		seconds = 1 / o.FPS
	case o.RealTime || o.Link != nil || s.sim.Settings().Threads.Mode == world.Async:
		seconds = s.sim.Settings().Space.Dt
	}
	const longest = 1e9 // a Duration cannot hold much more
	return time.Duration(min(seconds, longest) * float64(time.Second))
}

// Draw fills a frame with the run as it is now.
func (s *Scenario) Draw(f *frame.Frame) {
	s.sim.Draw(f)
	s.camera.track()
	f.Title, f.Camera, f.CameraEdits = s.options.Source.Name, s.camera.Camera, s.camera.edits
	f.FrameMs, f.Paused, f.Reloads = s.frameTimes.last, s.paused || s.halted(), s.reloads
	f.HUD = s.refusal.appendTo(f.HUD[:0])
	s.drawLesson(f)
	f.HUD = append(append(f.HUD, s.shownHUD...), s.hud...)
	f.Look, f.Error = s.settings.Look(), s.shownFaults()
}

// show publishes what has changed. While frames run it may leave some out, but never the last before a sleep.
func (s *Scenario) show() {
	if link := s.options.Link; link != nil && s.unpublished && (link.Wanted() || !s.running()) {
		s.publish()
	}
}

func (s *Scenario) publish() {
	if s.options.Link != nil {
		s.options.Link.Publish(s.Draw)
	}
	s.unpublished = false
}
