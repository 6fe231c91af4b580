package scenario

import (
	"cmp"
	"errors"
	"time"

	"rubble/engine/frame"
)

// runFrame runs update, the step and the step's hooks.
func (s *Scenario) runFrame() error {
	began := time.Now()
	s.stepsAsked, s.unpublished = max(s.stepsAsked-1, 0), true
	s.pace(began)
	err := s.advance()
	s.shownHUD, s.hud = s.hud, s.shownHUD[:0]
	s.camera.track()
	if s.options.tape.endFrame(err); errors.Is(err, errReplayOver) {
		return err
	} else if err != nil {
		return s.hook(err)
	}
	s.frames++
	s.frameTimes.add(time.Since(began))
	if s.isShown() {
		s.sampleCurves()
	}
	if s.options.AfterFrame != nil {
		return s.options.AfterFrame(s)
	}
	return nil
}

func (s *Scenario) advance() error {
	if err := s.script.Update(s.sim.Settings().Space.Dt); err != nil {
		return err
	}
	if err := s.stopTapeAtAsync(); err != nil {
		return err
	}
	s.camera.track()
	s.sim.SetViewpoint(s.camera.Viewpoint())
	s.steer()
	collisions, walls := s.script.WantedHits()
	s.sim.Record(collisions || s.isShown(), walls)
	began := time.Now()
	err := s.script.Step(s.settings, s.notice)
	s.stepTimes.add(time.Since(began))
	clear(s.hookFields)
	if err != nil {
		return cmp.Or(s.script.AfterStep(nil), err)
	}
	if s.isShown() {
		s.flashes.take(s.sim)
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
	case s.pausedByUser(): // single steps come as they are asked for
	case o.FPS > 0 || o.RealTime || o.Link != nil || s.isAsync():
		seconds = s.realSeconds()
	}
	const longest = 1e9 // a Duration cannot hold much more
	return time.Duration(min(seconds, longest) * float64(time.Second))
}

// realSeconds returns how long a paced frame is meant to take.
func (s *Scenario) realSeconds() float64 {
	if s.options.FPS > 0 {
		return 1 / s.options.FPS / s.timeScale
	}
	return s.sim.Settings().Space.Dt / s.timeScale
}

// Look returns how the scenario wants to be drawn, for less than Draw costs.
func (s *Scenario) Look() frame.Look { return s.settings.Look() }

// Draw fills a frame with the run as it is now.
func (s *Scenario) Draw(f *frame.Frame) {
	s.sim.Draw(f)
	view := s.view()
	f.Title, f.Camera, f.CameraEdits = s.options.Source.Name, view.Camera, view.edits
	f.FrameMs, f.Paused, f.Reloads = s.frameTimes.last, s.pausedByUser() || s.halted(), s.reloads
	s.drawLesson(f)
	f.HUD = append(append(f.HUD[:0], s.shownHUD...), s.hud...)
	f.Look, f.Error = s.settings.Look(), s.shownFaults()
	s.drawCharts(f)
	f.Controls, f.Selected, f.Flashes = s.controls(), s.selection(), s.flashes.appendTo(nil)
	f.Console, f.Notices = s.console.lines.latest(frame.MostLines), s.console.notices.latest(frame.MostNotices)
	f.TimeScale, f.ParamsPath, f.Opened = s.timeScale, s.paramsFile.path, s.opened
	if s.options.Link != nil {
		f.Catalog = catalog()
	}
}

// show publishes what has changed. While frames run it may leave some out, but never the last before a sleep.
func (s *Scenario) show() {
	const longSleep = 50 * time.Millisecond
	if link := s.options.Link; link != nil && s.unpublished && (link.Wanted() || !s.playing() || time.Until(s.due()) > longSleep) {
		s.publish()
	}
}

func (s *Scenario) publish() {
	if s.options.Link != nil {
		s.options.Link.Publish(s.Draw)
	}
	s.unpublished = false
}
