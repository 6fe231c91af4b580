package scenario

import (
	"errors"
	"slices"

	"rubble/engine/frame"
)

var errSpectator = errors.New("a replay cannot be changed; you can pause it, slow it down and move the camera")

// spectator is what the user of a replay has done. None of it reaches the run, which has a pause and a camera of its own.
type spectator struct {
	paused bool
	steps  int
	frames int     // to stop after; 0 is all
	camera *camera // nil while it goes with the recorded one
	warned bool
}

// playing reports whether frames are to pass without the user's doing more.
func (s *Scenario) playing() bool {
	if r := s.options.Replay; r != nil {
		return !r.spectator.paused || r.spectator.steps > 0
	}
	return s.running()
}

func (s *Scenario) pausedByUser() bool {
	if r := s.options.Replay; r != nil {
		return r.spectator.paused
	}
	return s.paused
}

// view returns the camera to draw with. It is a copy, as drawing must leave the run as it is.
func (s *Scenario) view() camera {
	view := s.camera
	if r := s.options.Replay; r != nil && r.spectator.camera != nil {
		r.spectator.camera.track()
		view = *r.spectator.camera
	}
	view.track()
	return view
}

func (s *Scenario) obeySpectator(r *Replay) {
	user := &r.spectator
	for _, command := range s.pending.commands {
		s.unpublished = true
		switch command := command.(type) {
		case frame.TogglePause:
			user.paused, user.steps = !user.paused, 0
		case frame.StepOnce:
			user.paused = true
			user.steps++
		case frame.MoveCamera:
			user.camera = new(s.view())
			user.camera.move(command.Camera)
		case frame.Follow:
			user.camera = new(s.view())
			user.camera.followForUser(command.Body)
		case frame.Select:
			s.selected = command.Body
		case frame.SetTimeScale:
			s.setTimeScale(command.Scale)
		case frame.Click, frame.Drag, frame.Throw: // they come with a Select or a Grab
		case frame.Key:
			if !user.warned {
				s.refuse(errSpectator)
			}
			user.warned = true
		default:
			s.refuse(errSpectator)
		}
	}
	s.pending = changes{}
}

// applyRecorded leaves the pace to the spectator, and has the window take up the recorded user's view.
func (s *Scenario) applyRecorded(r *Replay, input changes) error {
	if slices.ContainsFunc(input.commands, func(c frame.Command) bool { _, is := c.(frame.MoveCamera); return is }) {
		s.camera.edits++
	}
	defer func(scale float64, opened int) {
		if s.timeScale = scale; s.opened != opened && r.spectator.camera != nil {
			s.camera.edits, r.spectator.camera = max(s.camera.edits, r.spectator.camera.edits)+1, nil
		}
	}(s.timeScale, s.opened)
	return s.apply(input)
}
